// Compare on a text. Its data comes from `viz/render/compare_text.py`.

import { createRows } from "./compare-rows.js";
import { sideName, table } from "./compare-table.js";
import { createWord } from "./compare-word.js";
import { button, choice, h, number, setChildren } from "./dom.js";
import { createEditor } from "./editor.js";
import { linkHover } from "./hover.js";
import { createPager } from "./pager.js";
import { createShare } from "./share.js";
import { MODES } from "./tokens.js";

function totalsTable(totals, explore) {
  const rows = totals.map(({ name, about, tokens, characters, lost, flagged, exact, best }, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", title: about }, sideName(name, index)),
      h("td", {}, number(tokens), best && h("span", { class: "tt-good", title: "Among those that lost no more than 1%" }, " ★\u00a0fewest")),
      h("td", {}, tokens ? (characters / tokens).toFixed(2) : "–"),
      h("td", { class: lost ? "tt-bad" : null }, number(lost), flagged && ` ⚠ ${Math.floor((100 * lost) / characters)}%`),
      h("td", { class: exact ? "tt-good" : "tt-warn" }, exact ? "✓ yes" : "✗ no"),
      h("td", {}, button("Explore", () => explore(name), { "aria-label": `Explore ${name}` })),
    ),
  );
  return table("Totals", ["Tokenizer", "Tokens", "Characters per token", "Lost characters", "Decodes back exactly", ""], rows);
}

export function create(root, send) {
  const editor = createEditor({
    label: "Text to compare on",
    onInput: (text) => send({ text, at: null }),
    onPoint: (span) => light(span && { span, sequence: 0 }),
  });
  const examples = h("div", { class: "tt-bar" });
  const share = createShare();
  const modes = choice("Show tokens as", MODES, (mode) => send({ mode }));
  const pager = createPager((page) => send({ page, at: null }));
  const refusals = h("div", { class: "tt-stack" });
  const rows = createRows((at, byPointer) => {
    send({ at });
    if (byPointer) word.reveal();
  });
  const totals = h("div", { class: "tt-card" });
  const word = createWord();
  const key = h("p", { class: "tt-muted tt-small" }, h("span", { class: "tt-cut-sign" }), " marks a cut that not all of them make. Click a word to take it apart. No special tokens are added.");
  modes.classList.add("tt-push");
  share.element.classList.add("tt-push");
  const tokens = h("section", { class: "tt-card tt-stack" }, h("div", { class: "tt-bar" }, h("h2", { class: "tt-heading" }, "Tokens"), key, pager.element, modes), rows.element);
  const toolbar = h("div", { class: "tt-bar" }, examples, editor.escapes, share.element);
  root.append(h("div", { class: "tt-stack" }, toolbar, editor.element, refusals, tokens, totals, word.element));
  const light = linkHover(root, (item) => editor.mark("lit", item ? [item.span] : []));

  return {
    update(view, settled) {
      editor.sync(view.text, settled);
      if (settled) modes.select(view.mode);
      if (!examples.firstChild) {
        const buttons = Object.entries(view.examples).map(([label, text]) => button(label, () => editor.set(text)));
        setChildren(examples, h("span", { class: "tt-muted tt-small" }, "Examples"), buttons);
      }
      refusals.hidden = !view.refusals.length;
      setChildren(refusals, view.refusals.map((message) => h("p", { class: "tt-notice tt-bad", role: "alert" }, message)));
      tokens.hidden = totals.hidden = !view.totals.length;
      pager.update(view.page, view.pages);
      rows.show(view, view.mode);
      setChildren(totals, totalsTable(view.totals, (name) => send({ explore: name })));
      word.show(view.word, view.mode);
      share.update(view.link);
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}
