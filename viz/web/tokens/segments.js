// A stage's text, whose parts light up, with losses and changes marked. Data: `viz/render/segments.py`.

import { h } from "../lib/dom.js";
import { visible } from "../lib/text.js";
import { linked } from "./tokens.js";

/** @import { Segment } from "../contract/render/segments.js" */

export function segment(/** @type {Segment} */ item) {
  const { text, was, lost } = item;
  if (was !== undefined) {
    const parts = [was && h("del", {}, visible(was)), text && h("ins", {}, visible(text))];
    return linked(h("span", { class: "tt-changed" }, parts), item);
  }
  return linked(
    h("span", lost ? { class: "tt-lost", title: lost } : {}, visible(text, true)),
    item,
  );
}

/** A paragraph for each of the two texts. */
export function paragraphs(/** @type {Segment[]} */ segments) {
  const texts = Map.groupBy(segments, (each) => each.sequence);
  return [...texts.values()].map((parts) =>
    h("p", { class: "tt-running", dir: "auto" }, parts.map(segment)),
  );
}
