// The worst lines of one cell of a corpus comparison. Data: `viz/render/compare/corpus.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";
import { card, keyOf, smallPrint, tokenizerOptions } from "./parts.js";

/** @import { Listed } from "../../contract/pages/compare/compared.js" */
/** @import { CellPlace, ResultsView } from "../../contract/pages/compare/corpus.js" */

/**
 * @param {import("../../contract/render/compare/corpus.js").LineView} line
 * @param {string} unit
 * @param {() => void} open
 */
function lineItem(line, unit, open) {
  const { tokens, lost, stripped, exact, parts } = line;
  const place = `${unit[0].toUpperCase()}${unit.slice(1)} ${number(line.number)}`;
  const facts = [
    h("span", {}, `${place} · ${count(tokens, "token")}`),
    lost > 0 && h("strong", { class: "tt-bad" }, `${count(lost, "character")} lost`),
    stripped > 0 && h("strong", { class: "tt-warn" }, `marks stripped from ${number(stripped)}`),
    !lost && !stripped && !exact && h("span", { class: "tt-warn" }, "does not decode back exactly"),
  ];
  const text = parts.map((part) => (part.harmed ? h("mark", {}, part.text) : part.text));
  const link = button("Open in Explore", open, { class: "tt-button tt-push" });
  return h(
    "li",
    {},
    h("div", { class: "tt-bar tt-small" }, facts, link),
    h("p", { dir: "auto" }, text),
  );
}

export function createWorstLines(/** @type {import("./page.js").Page} */ page) {
  const tokenizers = selectBox("Tokenizer of the cell", choose);
  const groups = selectBox("Group of the cell", choose);
  const list = h("ol", { class: "tt-worst-lines", "aria-label": "Worst lines" });
  const order = smallPrint("Most harmed first, then most tokens.");

  function choose() {
    page.set({ focus: tokenizers.value, group: groups.value });
  }

  async function explore(/** @type {CellPlace} */ cell, /** @type {number} */ index) {
    const tokenizer = tokenizers.value;
    const text = await page.act("worst_line", { ...cell, index });
    if (text) page.open("explore", { tokenizer, text, special: false });
  }

  return {
    element: card(
      "Worst lines",
      order,
      h("div", { class: "tt-bar" }, tokenizers, "on", groups),
      list,
    ),
    /**
     * @param {ResultsView} results
     * @param {Listed[]} compared
     * @param {string} unit
     */
    update({ selected, ...results }, compared, unit) {
      const finished = compared.filter(({ name }) => results.tokenizers.includes(name));
      tokenizers.set(tokenizerOptions(finished), keyOf(compared, selected.tokenizer));
      groups.set(results.groups, selected.group);
      setChildren(
        list,
        results.lines.map((line, at) => lineItem(line, unit, () => explore(selected, at))),
      );
    },
  };
}
