// The 256 bytes, 16 by 16, each with the letter that a byte-level file spells it with.

import { h } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { quoted } from "../../lib/text.js";

/** @import { ByteCellView } from "../../contract/render/vocabulary.js" */

const SIDE = 16;
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };
const LEGEND = {
  own: "spelled as itself",
  moved: "borrows a letter",
  missing: "missing: no token",
  unused: "never in UTF-8 text",
};

const hex = (/** @type {number} */ value, /** @type {number} */ digits) =>
  value.toString(16).toUpperCase().padStart(digits, "0");

function stateOf(/** @type {ByteCellView} */ { byte, letter, id, inUtf8 }) {
  if (!inUtf8) return "unused";
  if (id === null) return "missing";
  return letter.codePointAt(0) === byte ? "own" : "moved";
}

/**
 * @param {ByteCellView} entry
 * @param {(cell: ByteCellView) => void} select
 */
function cell(entry, select) {
  const state = stateOf(entry);
  const label = `Byte 0x${hex(entry.byte, 2)}, ${entry.letter}: ${LEGEND[state]}`;
  const attributes = {
    type: "button",
    class: `tt-byte-cell tt-byte-${state}`,
    title: label,
    "aria-label": label,
    "aria-disabled": entry.id === null && "true",
    "data-entry": entry.id,
    tabindex: entry.byte ? -1 : 0,
    onclick: () => entry.id !== null && select(entry),
  };
  return h("button", attributes, entry.letter);
}

function verdict(/** @type {ByteCellView[]} */ cells) {
  const missing = cells
    .filter((entry) => stateOf(entry) === "missing")
    .map((entry) => `0x${hex(entry.byte, 2)}`);
  if (!missing.length)
    return h("p", { class: "tt-good" }, "Every byte that a text can hold has a token.");
  const more = missing.length > 8 ? ` and ${missing.length - 8} more` : "";
  return h(
    "p",
    { class: "tt-notice tt-bad" },
    `No token for ${missing.slice(0, 8).join(", ")}${more}.`,
  );
}

/**
 * `select(cell)` hears of a click on a byte that has a token.
 * @param {ByteCellView[]} cells
 * @param {(cell: ByteCellView) => void} select
 */
export function byteTable(cells, select) {
  const buttons = cells.map((entry) => cell(entry, select));
  const places = [...Array(SIDE).keys()];
  const edge = (/** @type {string} */ text) =>
    h("span", { class: "tt-byte-edge", "aria-hidden": "true" }, text);
  function move(/** @type {KeyboardEvent} */ event) {
    const step = MOVES[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
  }
  const grid = h(
    "div",
    { class: "tt-byte-grid", role: "group", "aria-label": "Bytes", onkeydown: move },
    edge(""),
    places.map((column) => edge(hex(column, 1))),
    places.map((row) => [edge(hex(row * SIDE, 2)), buttons.slice(row * SIDE, (row + 1) * SIDE)]),
  );
  const legend = Object.entries(LEGEND).map(([state, meaning]) =>
    h("span", { class: "tt-bar" }, h("span", { class: `tt-byte-cell tt-byte-${state}` }), meaning),
  );
  const explanation = [
    h(
      "p",
      {},
      "This tokenizer works on UTF-8 ",
      term("byte", "bytes"),
      ", and its file writes each as one printable letter.",
    ),
    h(
      "p",
      {},
      "The 68 bytes with no shape of their own borrow the letters from U+0100 on, in order. ",
      "A space is byte 0x20, so it gets U+0120: ",
      quoted("Ġ"),
      ". A newline, 0x0A, gets ",
      quoted("Ċ"),
      ".",
    ),
  ];
  const about = h(
    "div",
    { class: "tt-stack" },
    explanation,
    verdict(cells),
    h("div", { class: "tt-small" }, legend),
  );
  return h("div", { class: "tt-byte-table" }, grid, about);
}
