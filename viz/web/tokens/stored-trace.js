// A trace that is stored in an offline page. Data: `viz/render/exports.py`.

import { h, number } from "../lib/dom.js";
import { unpack } from "../lib/unpack.js";
import { createTraceView } from "./trace-view.js";

/** @import { StoredTrace } from "../contract/render/exports.js" */
/** @import { TraceData } from "../contract/render/trace_view.js" */
/** @import { TraceOptions } from "./trace-view.js" */

/**
 * Draw the trace under a heading, and resolve to its view.
 * @param {HTMLElement} root
 * @param {StoredTrace} stored
 * @param {Omit<TraceOptions, "loadPage">} options
 */
export async function showStoredTrace(root, stored, options = {}) {
  const { name, about, pages, state } = stored;
  /** @type {TraceData} */
  const data = await unpack(stored.trace);
  const missing = h("p", { class: "tt-notice", role: "status", hidden: true });
  const trace = createTraceView(root, {
    ...options,
    belowTokens: [missing, options.belowTokens],
    async loadPage(index) {
      missing.hidden = index < pages.length;
      if (missing.hidden) return unpack(pages[index]);
      const { position, sequence } = data.pageStarts[pages.length];
      const held = position + (sequence ? [...(data.running?.texts[0] ?? "")].length : 0);
      missing.textContent = `To stay small, this copy has the steps of only the first ${number(held)} characters.`;
      return undefined;
    },
  });
  const header = h(
    "header",
    { class: "tt-bar" },
    h("h1", {}, name),
    h("span", { class: "tt-muted" }, about),
    h("span", { class: "tt-muted tt-small tt-push" }, "tokentrace"),
  );
  root.append(h("div", { class: "tt-stack" }, header, trace.element));
  trace.show(data, state);
  return trace;
}
