// The tables that Compare's views share.

import { h } from "../../lib/dom.js";

/** @import { Child } from "../../lib/dom.js" */

/**
 * A table that scrolls sideways on a narrow screen.
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child} rows `tr` elements
 */
export function table(label, headings, rows) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((heading) => h("th", { scope: "col" }, heading)),
    ),
  );
  return h(
    "div",
    { class: "tt-compare-table", tabindex: 0 },
    h("table", { "aria-label": label }, head, h("tbody", {}, rows)),
  );
}

/** A tokenizer's name, with the colour that its row of tokens has. */
export function sideName(/** @type {string} */ name, /** @type {number} */ index) {
  return h("bdi", { class: `tt-side-name tt-side-${index}` }, name);
}
