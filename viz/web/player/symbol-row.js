// One word's symbols at one step, with the rank or score of each pair between them.

import { button, h, number } from "../lib/dom.js";
import { visible } from "../lib/text.js";
import { tokenLabel } from "../tokens/tokens.js";

/**
 * @typedef {object} WordSymbol
 * @property {import("../tokens/tokens.js").Token} token
 * @property {boolean} [active] the next step works on it
 * @property {boolean} [fresh] the last step made it
 * @property {boolean} [waiting] it is not a token yet
 * @property {any} [caption] the character that starts with this byte
 * @property {{rank?: number, text?: string, name?: string, wins?: boolean}} [joint]
 *   the pair of this symbol and the next; it is empty if they cannot merge
 */

// A word with more symbols shows those round the action, until the user asks for all.
const MOST_SYMBOLS = 120;

/** @param {WordSymbol} symbol */
function symbolElement({ token, active, fresh, waiting, caption }, mode, marked) {
  const symbol = h(
    "bdi",
    { class: "tt-symbol", "data-symbol": token.spelling },
    tokenLabel(token, mode),
  );
  if (marked && active) symbol.classList.add("tt-active");
  if (marked && fresh) symbol.classList.add("tt-fresh");
  if (waiting) symbol.classList.add("tt-waiting");
  if (token.kind === "unknown") symbol.classList.add("tt-unknown");
  return caption
    ? h("span", { class: "tt-captioned" }, h("span", {}, visible(caption)), symbol)
    : symbol;
}

function jointElement(joint, marked, onPick) {
  if (joint.rank === undefined) {
    return h("span", { class: "tt-joint", title: "No merge for this pair" }, h("span", {}, "–"));
  }
  const label = h("span", {}, joint.text);
  const look = `tt-joint tt-ranked${marked && joint.wins ? " tt-wins" : ""}`;
  if (!onPick) return h("span", { class: look }, label);
  return button(label, () => onPick(joint), { class: look, "aria-label": joint.name });
}

/**
 * @param {WordSymbol[]} symbols
 * @param {object} options
 * @param {string} options.mode
 * @param {boolean} options.marked whether to show what the next step works on
 * @param {((joint: WordSymbol["joint"]) => void) | null} options.onPick makes the pairs buttons
 * @param {(() => void) | null} options.onShowAll with none, every symbol shows
 */
export function symbolRow(symbols, { mode, marked, onPick, onShowAll }) {
  const room = onShowAll ? MOST_SYMBOLS : symbols.length;
  const centre = Math.max(
    0,
    symbols.findIndex((symbol) => symbol.active),
  );
  const first = Math.max(0, Math.min(centre - MOST_SYMBOLS / 2, symbols.length - room));
  const shown = symbols.slice(first, first + room);
  const more = (amount) =>
    amount > 0 &&
    button(`… ${number(amount)} more`, onShowAll, {
      class: "tt-button tt-more",
      title: "Show the whole word",
    });
  return [
    more(first),
    shown.map((symbol) => [
      symbolElement(symbol, mode, marked),
      symbol.joint && jointElement(symbol.joint, marked, onPick),
    ]),
    more(symbols.length - first - shown.length),
  ];
}
