// Tokens as Train draws them, each in the one colour that it has all over the page, and the words
// that its captions share.

/** @import { TrainToken } from "../../contract/render/train/tokens.js" */
/** @import { Child } from "../../lib/dom.js" */

import { h, number } from "../../lib/dom.js";
import { direction, quoted } from "../../lib/text.js";
import { chip, withMarkers } from "../../tokens/tokens.js";

export const NO_WORDS = "The corpus has no words. Type some, or choose a preset.";

export function tokenChip(/** @type {TrainToken} */ token) {
  return chip(token, { hue: token.hue });
}

/** A token as it now stands in a word of the corpus. */
export function symbolChip(/** @type {TrainToken} */ token) {
  const element = tokenChip(token);
  element.dataset.symbol = token.spelling;
  return element;
}

/** What some tokens say, for telling its direction. The unknown token's name is no part of it. */
export function textOf(/** @type {TrainToken[]} */ tokens) {
  return tokens.map((token) => (token.kind ? "" : token.text)).join("");
}

/** Some tokens inside a sentence, such as `u` + `g`. */
export function said(/** @type {TrainToken[]} */ tokens, between = " + ") {
  return tokens.map((token, index) => [index > 0 && between, quoted(withMarkers(token))]);
}

export function times(/** @type {number} */ amount) {
  return amount === 1 ? "once" : `${number(amount)} times`;
}

/** The less important end of a caption. */
export function aside(/** @type {Child[]} */ ...content) {
  return h("span", { class: "tt-muted" }, " ", content);
}

/** Some tokens on one line, however long they are. */
export function chipLine(/** @type {TrainToken[]} */ tokens, between = "") {
  const chips = tokens.map((token, index) => [index > 0 && between, tokenChip(token)]);
  return h("span", { class: "tt-chip-line", dir: direction(textOf(tokens)) }, chips);
}

/**
 * A word of the corpus.
 * @param {TrainToken[]} tokens
 * @param {Child} chips
 * @param {Child} figure such as how often it occurs
 */
export function corpusWord(tokens, chips, figure) {
  const after = h("span", { class: "tt-times", dir: "ltr" }, figure);
  return h("div", { class: "tt-corpus-word", dir: direction(textOf(tokens)) }, chips, after);
}
