// A saved comparison, which needs no server. Data: `viz/render/compare/offline.py`.

import { h, number } from "../../lib/dom.js";
import { unpack } from "../../lib/unpack.js";
import { linkHover } from "../../tokens/hover.js";
import { createTextResult } from "./text-result.js";

export async function start(root, { pages, allPages, pageSize, opening }) {
  const place = { ...opening };
  const result = createTextResult({
    onPick: (at) => show(Math.floor(at / pageSize), at),
    onPage: (page) => show(page, null),
    onPlace: (changed) => Object.assign(place, changed),
  });

  async function show(page, at, step = null) {
    const { view, words } = await unpack(pages[page] ?? pages[0]);
    const picked = at === null ? null : words.find(({ span }) => span[0] <= at && at < span[1]);
    result.show({ ...view, word: picked ?? view.word }, { ...place, step });
  }

  const cut = `Showing the first ${pages.length} of ${number(allPages)} pages. The totals cover the whole text.`;
  root.append(
    h(
      "div",
      { class: "tt-stack" },
      h(
        "header",
        { class: "tt-bar" },
        h("h1", {}, "Tokenizers side by side"),
        h("span", { class: "tt-muted tt-small tt-push" }, "tokentrace"),
      ),
      pages.length < allPages && h("p", { class: "tt-notice" }, cut),
      result.element,
    ),
  );
  linkHover(root);
  await show(opening.page, opening.at, opening.step);
}
