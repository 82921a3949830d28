// Tokens and scores inside the player's sentences.

import { h } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { tokenText, withMarkers } from "../tokens/tokens.js";

export function say(token) {
  return quoted(withMarkers(token));
}

/** Tokens on a worksheet. */
export function printed(...tokens) {
  return tokens.map((token) => h("code", { dir: "ltr" }, tokenText(token)));
}

/** A score with a true minus sign, to so many decimals. With none given, it is as short as can be. */
export function scoreText(value, decimals) {
  const digits =
    decimals === undefined ? String(Number(value.toFixed(4))) : value.toFixed(decimals);
  return digits.replace("-", "−");
}

/** An order for choices that says nothing of which one wins. */
export function alphabetical(a, b) {
  return a.text.localeCompare(b.text);
}

/** The number on a pair: its rank, or its score where the model goes by scores. */
export function priorityText(script, rank) {
  return script.scores ? scoreText(script.scores[rank]) : String(rank);
}
