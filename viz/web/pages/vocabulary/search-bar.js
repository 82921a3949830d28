// The search field, with the way to read it and its two filters.

import { choice, h, number } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";

const WAYS = { text: "Text", regex: "Regex", id: "Id" };
const HINTS = { text: "Search: ing", regex: "Search: ^ ?\\d{4}$", id: "Search: 42, 100-120" };

/** A filter's options. The first, with the value "", filters nothing. */
function filterOptions(any, options) {
  return [["", any], ...options.map(([key, name, size]) => [key, `${name} (${number(size)})`])];
}

/** @param {import("../../shell/main.js").Page} page */
export function createSearchBar(page) {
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
  const kind = selectBox("Kind", (value) => page.set({ kind: value }));
  const script = selectBox("Script", (value) => page.set({ script: value }));
  const element = h("div", { class: "tt-bar tt-search" }, field, way, kind, script);

  /** `outline` is missing until the vocabulary has been read. */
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
    const scripts = outline.scripts.map(([name, size]) => [name, name, size]);
    kind.set(filterOptions("Any kind", outline.kinds), options.kind);
    script.set(filterOptions("Any script", scripts), options.script);
  }

  return { element, update };
}
