// The part of a long text's page that lies round one place, for the stages to show.

import { overlaps } from "./hover.js";

/** @import { TracePage } from "../contract/render/trace_view.js" */
/** @import { Place } from "./tokens.js" */

// Characters on each side of the place.
const REACH = 30;

/**
 * @param {TracePage} page
 * @param {Required<Place>} place
 * @returns {Required<Place>} whole words, where they are short
 */
function surroundings(page, { span, sequence }) {
  let [start, end] = [span[0] - REACH, Math.min(span[1], span[0] + REACH) + REACH];
  for (const word of page.words) {
    const [from, to] = word.span;
    if (word.sequence !== sequence || to - from > REACH) continue;
    if (from < start && start < to) start = from;
    if (from < end && end < to) end = to;
  }
  return { span: [start, end], sequence };
}

/**
 * @param {TracePage} page
 * @param {Required<Place>} place
 * @returns {TracePage}
 */
export function excerptOf(page, place) {
  const near = surroundings(page, place);

  /**
   * Inserted tokens have no span, and go with their neighbour.
   * @template {Place} Item
   * @param {Item[]} items
   */
  function cut(items) {
    let first = items.findIndex((item) => overlaps(item, near));
    let last = items.findLastIndex((item) => overlaps(item, near));
    if (first < 0) return [];
    const isInserted = (/** @type {number} */ index) => index in items && !items[index].span;
    while (isInserted(first - 1)) first--;
    while (isInserted(last + 1)) last++;
    return items.slice(first, last + 1);
  }

  return {
    ...page,
    tokens: cut(page.tokens),
    source: cut(page.source),
    decoded: page.decoded && cut(page.decoded),
    stages: page.stages.map((stage) => ({
      ...stage,
      pieces: stage.pieces && cut(stage.pieces),
      segments: stage.segments && cut(stage.segments),
      tokens: Array.isArray(stage.tokens) ? cut(stage.tokens) : stage.tokens,
    })),
  };
}
