// The search field, with the way to read it and its two filters.

import { choice, h, number } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";

/** @import { Filter, Outline } from "../../contract/render/vocabulary.js" */
/** @import { Options, Page } from "../../shell/page.js" */

const WAYS = { text: "Text", regex: "Regex", id: "Id" };
/** @type {Record<string, string>} */
const HINTS = { text: "Search: ing", regex: "Search: ^ ?\\d{4}$", id: "Search: 42, 100-120" };

/**
 * A filter's options. The first, with the value "", filters nothing.
 * @returns {[string, string][]}
 * @param {string} any
 * @param {Filter[]} filters
 */
function filterOptions(any, filters) {
  const all = [{ value: "", name: any, tokens: null }, ...filters];
  return all.map(({ value, name, tokens }) => [
    value,
    tokens === null ? name : `${name} (${number(tokens)})`,
  ]);
}

/** @param {Page<"vocabulary">} page */
export function createSearchBar(page) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    type: "text",
    role: "searchbox",
    "aria-label": "Search",
    dir: "auto",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => page.set({ search: field.value }),
  });
  const way = choice("Search by", WAYS, (by) => page.set({ by }));
  const kind = selectBox("Kind", (value) =>
    page.set({ kind: /** @type {Options<"vocabulary">["kind"]} */ (value) }),
  );
  const script = selectBox("Script", (value) => page.set({ script: value }));
  const element = h("div", { class: "tt-bar tt-search" }, field, way, kind, script);

  /**
   * `outline` is missing until the vocabulary has been read.
   * @param {Outline | undefined} outline
   * @param {boolean} settled
   */
  function update(outline, settled) {
    const { options } = page;
    element.hidden = options.view === "bytes";
    field.placeholder = HINTS[options.by];
    kind.hidden = !outline;
    script.hidden = !outline;
    if (!settled) return;
    if (field.value !== options.search) field.value = options.search;
    way.select(options.by);
    if (!outline) return;
    kind.set(filterOptions("Any kind", outline.kinds), options.kind);
    script.set(filterOptions("Any script", outline.scripts), options.script);
  }

  return { element, update };
}
