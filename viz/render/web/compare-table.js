// The tables and select boxes that Compare's views share.

import { h, setChildren } from "./dom.js";

/** A table that scrolls sideways on a narrow screen. `rows` are `tr` elements. */
export function table(label, headings, rows) {
  const head = h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading))));
  return h("div", { class: "tt-compare-table" }, h("table", { "aria-label": label }, head, h("tbody", {}, rows)));
}

/** A tokenizer's name, with the colour that its row of tokens has. */
export function sideName(name, index) {
  return h("bdi", { class: `tt-side-name tt-side-${index}` }, name);
}

/** A select box whose `set(options, chosen)` leaves it alone while its options stay the same. */
export function selectBox(label, onchange) {
  const element = h("select", { class: "tt-compare-select", "aria-label": label, onchange });
  let listed = null;
  element.set = (options, chosen) => {
    if (listed !== JSON.stringify(options)) setChildren(element, options.map((value) => h("option", { value }, value)));
    listed = JSON.stringify(options);
    element.value = chosen;
  };
  return element;
}
