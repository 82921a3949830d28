// Tokens and scores inside the player's sentences.

/** @import { MergesScript } from "../contract/render/merge_script.js" */
/** @import { TokenView } from "../contract/render/tokens.js" */

import { h } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { tokenText, withMarkers } from "../tokens/tokens.js";

export function say(/** @type {TokenView} */ token) {
  return quoted(withMarkers(token));
}

/** Tokens on a worksheet. */
export function printed(/** @type {TokenView[]} */ ...tokens) {
  return tokens.map((token) => h("code", { dir: "ltr" }, tokenText(token)));
}

/**
 * A score with a true minus sign, to so many decimals. With none given, it is as short as can be.
 * @param {number} value
 * @param {number} [decimals]
 */
export function scoreText(value, decimals) {
  const digits =
    decimals === undefined ? String(Number(value.toFixed(4))) : value.toFixed(decimals);
  return digits.replace("-", "−");
}

/**
 * An order for choices that says nothing of which one wins.
 * @param {{text: string}} a
 * @param {{text: string}} b
 */
export function alphabetical(a, b) {
  return a.text.localeCompare(b.text);
}

/** What the number on a pair is called. */
export function priorityName(/** @type {MergesScript} */ script) {
  return script.scores ? "score" : "rank";
}

/**
 * The number on a pair: its rank, or its score where the model goes by scores.
 * @param {MergesScript} script
 * @param {number} rank
 */
export function priorityText(script, rank) {
  return script.scores ? scoreText(script.scores[rank]) : String(rank);
}
