// One word's symbols at one step, with the rank or score of each pair between them.

/** @import { TokenView } from "../contract/render/tokens.js" */
/** @import { Mode } from "../tokens/tokens.js" */

import { button, h, number } from "../lib/dom.js";
import { visible } from "../lib/text.js";
import { tokenLabel } from "../tokens/tokens.js";

/**
 * A pair of neighbours that could merge.
 * @typedef {object} Joint
 * @property {number} rank
 * @property {string} text the rank or the score
 * @property {string} name for a screen reader
 * @property {boolean} merges now or later; if not, another pair takes one of its symbols first
 * @property {boolean} wins it merges next
 */
/**
 * @typedef {object} WordSymbol
 * @property {TokenView} token
 * @property {boolean} [active] the next step works on it
 * @property {boolean} [fresh] the last step made it
 * @property {boolean} [waiting] it is not a token yet
 * @property {string} [character] the character that starts with this byte
 * @property {Joint | "no merge"} [joint] the pair of this symbol and the next
 */
/**
 * @typedef {object} RowOptions
 * @property {Mode} mode
 * @property {boolean} marked whether to show what the next step works on
 * @property {((joint: Joint) => void) | null} onPick makes the pairs buttons
 * @property {(() => void) | null} onShowAll with none, every symbol shows
 */

// A word with more symbols shows those round the action, until the user asks for all.
const MOST_SYMBOLS = 120;

/**
 * @param {WordSymbol} symbol
 * @param {RowOptions} options
 */
function symbolElement({ token, active, fresh, waiting, character }, { mode, marked }) {
  const symbol = h(
    "bdi",
    { class: "tt-symbol", "data-symbol": token.spelling },
    tokenLabel(token, mode),
  );
  if (marked && active) symbol.classList.add("tt-active");
  if (marked && fresh) symbol.classList.add("tt-fresh");
  if (waiting) symbol.classList.add("tt-waiting");
  if (token.kind === "unknown") symbol.classList.add("tt-unknown");
  return character
    ? h("span", { class: "tt-captioned" }, h("span", {}, visible(character)), symbol)
    : symbol;
}

/**
 * @param {Joint | "no merge"} joint
 * @param {RowOptions} options
 */
function jointElement(joint, { marked, onPick }) {
  if (joint === "no merge") {
    return h("span", { class: "tt-joint", title: "No merge for this pair" }, h("span", {}, "–"));
  }
  const label = h("span", {}, joint.text);
  const look = `tt-joint tt-ranked${marked && joint.wins ? " tt-wins" : ""}`;
  if (!onPick) return h("span", { class: look }, label);
  return button(label, () => onPick(joint), { class: look, "aria-label": joint.name });
}

/**
 * @param {WordSymbol[]} symbols
 * @param {RowOptions} options
 */
export function symbolRow(symbols, options) {
  const { marked, onShowAll } = options;
  const room = onShowAll ? MOST_SYMBOLS : symbols.length;
  const centre = symbols.findIndex((symbol) => symbol.active);
  const first = Math.max(0, Math.min(centre - MOST_SYMBOLS / 2, symbols.length - room));
  const shown = symbols.slice(first, first + room);
  const elements = shown.flatMap((symbol) => [
    symbolElement(symbol, options),
    symbol.joint && jointElement(symbol.joint, options),
  ]);
  // The pair that merges next stays on one line.
  const winner = shown.findIndex(({ joint }) => typeof joint === "object" && joint.wins);
  if (marked && winner >= 0) {
    const pair = h("span", { class: "tt-next-pair" }, elements.slice(2 * winner, 2 * winner + 3));
    elements.splice(2 * winner, 3, pair);
  }

  function more(/** @type {number} */ amount) {
    if (!amount || !onShowAll) return null;
    const attributes = { class: "tt-button tt-more", title: "Show the whole word" };
    return button(`… ${number(amount)} more`, onShowAll, attributes);
  }
  return [more(first), elements, more(symbols.length - first - shown.length)];
}
