// A trace that is stored in an offline page. Data: `viz/render/exports.py`.

import { h, number } from "../lib/dom.js";
import { unpack } from "../lib/unpack.js";
import { createTraceView } from "./trace-view.js";

/**
 * Draw the trace under a heading, and resolve to its view. `prepare(page)` may add to each page's
 * data before it is drawn. The other options are those of `createTraceView`.
 * @param {HTMLElement} root
 * @param {any} stored
 * @param {any} options
 */
export async function showStoredTrace(root, stored, { prepare = (_page) => {}, ...options } = {}) {
  const { name, about, summary, pages, state } = stored;
  const held = { ...summary, pages: pages.length };
  const trace = createTraceView(root, {
    ...options,
    onPage: async (index) => trace.update(held, await open(index)),
  });

  async function open(index) {
    const page = await unpack(pages[index] ?? pages[0]);
    prepare(page);
    return page;
  }

  const cut =
    pages.length < summary.pages &&
    `Showing the first ${pages.length} of ${number(summary.pages)} pages. The counts cover the whole text.`;
  const header = h(
    "header",
    { class: "tt-bar" },
    h("h1", {}, name),
    h("span", { class: "tt-muted" }, about),
    h("span", { class: "tt-muted tt-small tt-push" }, "tokentrace"),
  );
  const first = await open(state.page);
  root.append(
    h(
      "div",
      { class: "tt-stack" },
      header,
      cut && h("p", { class: "tt-notice" }, cut),
      trace.element,
    ),
  );
  trace.update(held, first, state);
  return trace;
}
