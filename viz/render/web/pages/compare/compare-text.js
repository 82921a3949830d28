// Compare on a text. Its data comes from `viz/render/compare_text.py`.

import { button, choice, h, number, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createExamples } from "../../lib/examples.js";
import { createPager } from "../../lib/pager.js";
import { createShare } from "../../shell/share.js";
import { linkHover } from "../../tokens/hover.js";
import { MODES } from "../../tokens/tokens.js";
import { createRows } from "./compare-rows.js";
import { sideName, table } from "./compare-table.js";
import { createWord } from "./compare-word.js";

function totalsTable(totals, explore) {
  const rows = totals.map(
    ({ name, about, tokens, characters, lost, flagged, exact, best }, index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", title: about }, sideName(name, index)),
        h(
          "td",
          {},
          number(tokens),
          best &&
            h(
              "span",
              {
                class: "tt-good",
                title: "The fewest tokens, among those that lost no more than 1%",
              },
              " ★\u00a0best",
            ),
        ),
        h("td", {}, tokens ? (characters / tokens).toFixed(2) : "–"),
        h(
          "td",
          { class: lost ? "tt-bad" : null },
          number(lost),
          flagged && ` ⚠ ${Math.floor((100 * lost) / characters)}%`,
        ),
        h("td", { class: exact ? "tt-good" : "tt-warn" }, exact ? "✓ yes" : "✗ no"),
        h(
          "td",
          {},
          button("Open in Explore", () => explore(name)),
        ),
      ),
  );
  return table(
    "Totals",
    [
      "Tokenizer",
      "Tokens",
      "Characters per token",
      "Lost characters",
      "Decodes back exactly",
      h("span", { class: "tt-hidden" }, "Trace"),
    ],
    rows,
  );
}

export function create(root, send) {
  const editor = createEditor({
    label: "Text to compare on",
    onInput: (text) => send({ text, at: null }),
    onPoint: (span) => light(span && { span, sequence: 0 }),
  });
  const examples = createExamples(editor.set);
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
  const key = h(
    "p",
    { class: "tt-muted tt-small" },
    h("span", { class: "tt-cut-sign" }),
    " marks a cut that not all of them make. Click a word to take it apart. No special tokens are added.",
  );
  modes.classList.add("tt-push");
  const tokens = h(
    "section",
    { class: "tt-card tt-stack" },
    h(
      "div",
      { class: "tt-bar" },
      h("h2", { class: "tt-heading" }, "Tokens"),
      key,
      pager.element,
      modes,
    ),
    rows.element,
  );
  const toolbar = h(
    "div",
    { class: "tt-bar" },
    examples.element,
    h("span", { class: "tt-bar tt-push" }, editor.escapes, share.element),
  );
  root.append(
    h(
      "div",
      { class: "tt-stack" },
      toolbar,
      editor.element,
      refusals,
      tokens,
      totals,
      word.element,
    ),
  );
  const light = linkHover(root, (item) => editor.mark("lit", item ? [item.span] : []));

  return {
    update(view, settled) {
      editor.sync(view.text, settled);
      if (settled) modes.select(view.mode);
      examples.update(view.examples);
      refusals.hidden = !view.refusals.length;
      setChildren(
        refusals,
        view.refusals.map((message) =>
          h("p", { class: "tt-notice tt-bad", role: "alert" }, message),
        ),
      );
      tokens.hidden = totals.hidden = !view.totals.length;
      pager.update(view.page, view.pages);
      rows.show(view, view.mode);
      setChildren(
        totals,
        totalsTable(view.totals, (name) => send({ explore: name })),
      );
      word.show(view.word, view.mode);
      share.update(view.link);
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}
