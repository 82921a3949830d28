// Which tokens of a row run from right to left.

import { direction } from "../lib/text.js";

/**
 * Ids, bytes and the file's spelling are always shown in the model's order, from left to right.
 * Only text follows its script.
 */
export function directionIn(mode, text) {
  return mode === "text" ? direction(text) : "ltr";
}

/**
 * The stretches of Arabic or Hebrew in a row, each as the index of its first token and the index
 * after its last. Spaces, digits and punctuation belong to a stretch only if more of it follows
 * on the same line.
 * @param {string[]} texts each token's text
 * @returns {[number, number][]}
 */
export function rightToLeftStretches(texts) {
  const stretches = [];
  let open = null;
  for (const [index, text] of texts.entries()) {
    const heading = direction(text);
    if (heading === "rtl" && open) open[1] = index + 1;
    else if (heading === "rtl") {
      open = [index, index + 1];
      stretches.push(open);
    }
    if (heading === "ltr" || text.includes("\n")) open = null;
  }
  return stretches;
}

/** How many lines a row moves down after a token. Longer gaps would only waste the room. */
export function breaksAfter(text) {
  return Math.min(text.split("\n").length - 1, 2);
}
