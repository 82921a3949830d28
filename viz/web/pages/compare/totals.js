// Each tokenizer's count on a text, and what it lost. Data: `Total` in `viz/render/compare/text.py`.

import { button, count, h, number } from "../../lib/dom.js";
import { sideName } from "./table.js";

/** @import { Total } from "../../contract/render/compare/text.js" */

/** The worst that happened to the text, if anything did. */
function harm(/** @type {Total} */ { characters, lost, stripped, exact }) {
  if (lost) {
    const share = Math.floor((100 * lost) / characters);
    const amount = `${count(lost, "character")} lost${share ? ` (${share}%)` : ""}`;
    return h("span", { class: "tt-bad" }, `⚠ ${amount}`);
  }
  if (stripped) {
    return h("span", { class: "tt-warn" }, `⚠ strips marks from ${count(stripped, "character")}`);
  }
  return !exact && h("span", { class: "tt-warn" }, "does not decode back exactly");
}

/**
 * @param {Total} total
 * @param {number} index
 * @param {(name: string) => void} [explore]
 */
function totalRow(total, index, explore) {
  const { name, about, tokens, inserted, characters, best } = total;
  const label = sideName(name, index);
  const opens = { class: "tt-total-name", title: `Open in Explore: ${about}` };
  const star = { class: "tt-good", title: "The fewest tokens, among those that keep the text" };
  const facts = [
    tokens > 0 && h("span", {}, `${(characters / tokens).toFixed(1)} characters a token`),
    inserted > 0 && h("span", {}, `not counting ${count(inserted, "special token")}`),
    harm(total),
  ];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, explore ? button(label, () => explore(name), opens) : label),
    h(
      "td",
      { class: "tt-total-count" },
      h("strong", {}, number(tokens)),
      tokens === 1 ? " token" : " tokens",
      best && h("span", star, " ★"),
    ),
    h("td", { class: "tt-total-facts tt-muted" }, facts),
  );
}

/**
 * @param {Total[]} totals
 * @param {(name: string) => void} [explore] makes each name a button
 */
export function totalsTable(totals, explore) {
  const rows = totals.map((total, index) => totalRow(total, index, explore));
  return h("table", { class: "tt-totals", "aria-label": "Totals" }, h("tbody", {}, rows));
}
