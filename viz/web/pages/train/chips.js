// Tokens as Train draws them: each in the one colour that it has all over the page.

import { h, number } from "../../lib/dom.js";
import { direction, quoted } from "../../lib/text.js";
import { chip, withMarkers } from "../../tokens/tokens.js";

export function tokenChip(token) {
  return chip(token, { hue: token.hue });
}

/** A token as it now stands in a word of the corpus. */
export function symbolChip(token) {
  const element = tokenChip(token);
  element.dataset.symbol = token.spelling;
  return element;
}

/** What some tokens say, for telling its direction. The unknown token's name is no part of it. */
export function textOf(tokens) {
  return tokens.map((token) => (token.kind ? "" : token.text)).join("");
}

/** Some tokens inside a sentence, such as `u` + `g`. */
export function said(tokens, between = " + ") {
  return tokens.map((token, index) => [index > 0 && between, quoted(withMarkers(token))]);
}

/** Some tokens on one line, however long they are. */
export function chipLine(tokens, between = null) {
  const chips = tokens.map((token, index) => [index > 0 && between, tokenChip(token)]);
  return h("span", { class: "tt-chip-line", dir: direction(textOf(tokens)) }, chips);
}

/** A word of the corpus: its chips, how often it occurs, and any remark. */
export function corpusWord(tokens, content, occurrences, remark = null) {
  const times = h("span", { class: "tt-times", dir: "ltr" }, `×${number(occurrences)}`, remark);
  return h("div", { class: "tt-corpus-word", dir: direction(textOf(tokens)) }, content, times);
}
