// An exported page: the trace that is stored in it, with no server. Data: `viz/render/exports.py`.

import { h, number } from "../../lib/dom.js";
import { createTraceView } from "../../tokens/trace-view.js";

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

export async function start(root, { name, about, summary, pages, state }) {
  const held = { ...summary, pages: pages.length };
  const trace = createTraceView(root, {
    onPage: async (page) => trace.update(held, await unpack(pages[page])),
  });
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
  const first = await unpack(pages[state.page] ?? pages[0]);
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
}
