// Which tokens of a row run from right to left.

import { direction } from "../lib/text.js";

/** @import { Segment } from "../contract/render/segments.js" */
/** @import { Mode, Token } from "./tokens.js" */

/**
 * Ids, bytes and the file's spelling are always shown in the model's order, from left to right.
 * Only text follows its script.
 * @param {Mode} mode
 * @param {string} text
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
  /** @type {[number, number][]} */
  const stretches = [];
  /** @type {[number, number] | null} */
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
export function breaksAfter(/** @type {string} */ text) {
  return Math.min(text.split("\n").length - 1, 2);
}

/**
 * Some tokenizers, such as BERT's, make no token of a newline. The view before such a newline gets
 * it as `lineEnds`, so that code keeps its lines. `source` has the text, in parts with spans.
 * @param {Token[]} views
 * @param {Segment[]} source
 */
export function withLineEnds(views, source) {
  if (views.some((view) => view.text.includes("\n"))) return views;
  const result = [...views];
  for (const { text, span, sequence } of source.filter((part) => part.text.includes("\n"))) {
    for (const [offset, character] of [...text].entries()) {
      if (character !== "\n") continue;
      const index = views.findLastIndex(
        (view) => view.sequence === sequence && view.span && view.span[0] < span[0] + offset,
      );
      if (index < 0) continue;
      result[index] = { ...views[index], lineEnds: `${result[index].lineEnds ?? ""}\n` };
    }
  }
  return result;
}
