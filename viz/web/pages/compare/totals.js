// Each tokenizer's cost and loss on a text. Data: `Total` in `viz/render/compare/text.py`.

import { button, count, h, number } from "../../lib/dom.js";
import { sideName, table } from "./table.js";

function lossCell({ characters, lost, stripped, flagged }) {
  const share = Math.floor((100 * lost) / characters);
  return h(
    "td",
    {},
    h(
      "span",
      { class: lost ? "tt-bad" : null },
      number(lost),
      flagged && share > 0 && ` ⚠ ${share}%`,
    ),
    stripped > 0 &&
      h("span", { class: "tt-warn" }, ` ⚠ strips the marks of ${count(stripped, "character")}`),
  );
}

function totalRow(total, index, explore) {
  const { name, about, tokens, characters, exact, best } = total;
  const title = "The fewest tokens, among those that keep the text";
  return h(
    "tr",
    {},
    h("th", { scope: "row", title: about }, sideName(name, index)),
    h("td", {}, number(tokens), best && h("span", { class: "tt-good", title }, " ★\u00a0best")),
    h("td", {}, tokens ? (characters / tokens).toFixed(2) : "–"),
    lossCell(total),
    h("td", { class: exact ? "tt-good" : "tt-warn" }, exact ? "✓ yes" : "✗ no"),
    explore &&
      h(
        "td",
        {},
        button("Open in Explore", () => explore(name)),
      ),
  );
}

/** With `explore(name)`, each row has a button for it. */
export function totalsTable(totals, explore) {
  const headings = [
    "Tokenizer",
    "Tokens",
    "Characters per token",
    "Lost characters",
    "Decodes back exactly",
    ...(explore ? [h("span", { class: "tt-hidden" }, "Trace")] : []),
  ];
  return table(
    "Totals",
    headings,
    totals.map((total, index) => totalRow(total, index, explore)),
  );
}
