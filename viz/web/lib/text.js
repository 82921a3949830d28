// Text in which every character can be seen.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
const SIGNS = { " ": "·", "\n": "↵", "\t": "⇥" };
/** @type {Record<string, string>} */
const NAMES = {
  "\0": "NUL",
  "\r": "CR",
  "\u00a0": "NBSP",
  "\u00ad": "SHY",
  "\u200b": "ZWSP",
  "\u200c": "ZWNJ",
  "\u200d": "ZWJ",
  "\u200e": "LRM",
  "\u200f": "RLM",
  "\ufe0f": "VS16",
  "\ufeff": "BOM",
};
// Captures what has no shape of its own. A whole emoji sequence matches first, to keep its joiners.
const UNSEEN =
  /\p{ExtPict}[\ufe0f\p{EMod}]*(?:\u200d\p{ExtPict}[\ufe0f\p{EMod}]*)*|([\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{DI}\p{NChar}\u2800])/gu;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Python sends a byte that is only part of a character as a surrogate from U+DC80 up. */
function strayByte(/** @type {string} */ character) {
  const code = character.charCodeAt(0);
  return code >= 0xdc80 && code <= 0xdcff ? (code - 0xdc00).toString(16).toUpperCase() : null;
}

/** A text's bytes, such as "20 C3 A9". */
export function hexBytes(/** @type {string} */ text) {
  const bytes = [];
  for (const character of text) {
    const code = character.charCodeAt(0);
    if (code < 0x80) bytes.push(code.toString(16).toUpperCase().padStart(2, "0"));
    else bytes.push(strayByte(character) ?? encodeURI(character).slice(1).replaceAll("%", " "));
  }
  return bytes.join(" ");
}

function nameOf(/** @type {string} */ character) {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return NAMES[character] ?? `U+${hex}`;
}

/** A mark such as an accent needs something to sit on. */
function seated(/** @type {string} */ text) {
  return /^(?!\p{DI})\p{M}/u.test(text) ? `◌${text}` : text;
}

function sign(/** @type {string} */ character, /** @type {boolean} */ flowing) {
  // A real space, so that lines wrap and copying works; the stylesheet draws its dot.
  if (character === " ") return h("span", { class: "tt-space" }, " ");
  if (character in SIGNS) {
    return [
      h("span", { class: "tt-sign" }, SIGNS[character]),
      flowing && character === "\n" && h("br"),
    ];
  }
  const byte = strayByte(character);
  return h("span", { class: byte ? "tt-byte" : "tt-name", dir: "ltr" }, byte ?? nameOf(character));
}

/**
 * The text's nodes, with what `show` makes of each character that has no shape.
 * @param {string} text
 * @param {(character: string) => Child} show
 */
function withUnseen(text, show) {
  /** @type {Child[]} */
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(UNSEEN)) {
    const shown = match[1] && show(match[1]);
    if (!shown) continue;
    if (done < match.index) nodes.push(text.slice(done, match.index));
    nodes.push(shown);
    done = match.index + match[1].length;
  }
  if (done < text.length) nodes.push(text.slice(done));
  return nodes;
}

/** Nodes that show `text`. If it is `flowing`, it is part of a longer text and keeps its lines. */
export function visible(/** @type {string} */ text, flowing = false) {
  return withUnseen(flowing ? text : seated(text), (character) => sign(character, flowing));
}

/** Nodes for reading at length, in a box that keeps white space: spaces and tabs get no sign. */
export function readable(/** @type {string} */ text) {
  return withUnseen(text, (character) => {
    if (character === " " || character === "\t") return null;
    return [sign(character, false), character === "\n" && "\n"];
  });
}

/** The same as `visible`, as one string, for SVG and for labels. */
export function plain(/** @type {string} */ text) {
  return seated(text)
    .replace(UNSEEN, (whole, unseen) => {
      if (!unseen) return whole;
      const byte = strayByte(unseen);
      return SIGNS[unseen] ?? (byte ? ` ${byte} ` : `‹${nameOf(unseen)}›`);
    })
    .replace(/ +/g, " ")
    .trim();
}

/** Some of the user's text inside a sentence. */
export function quoted(/** @type {string} */ text) {
  return h("bdi", { class: "tt-quoted" }, visible(text));
}

/** "rtl" or "ltr" by the first letter, or null for text that has none. */
export function direction(/** @type {string} */ text) {
  const letter = text.match(/\p{L}/u)?.[0];
  return letter ? (RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr") : null;
}
