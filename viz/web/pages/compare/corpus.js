// Compare on a corpus. Data: `viz/pages/compare/corpus.py`.

import { createChart } from "../../lib/chart.js";
import { button, h, number, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { selectBox } from "../../lib/select-box.js";
import { card, keyOf, notices, smallPrint } from "./parts.js";
import { createSource } from "./source.js";
import { table } from "./table.js";
import { createWorstLines } from "./worst-lines.js";

/** @import { Listed } from "../../contract/pages/compare/compared.js" */
/** @import { CorpusPage, ResultsView } from "../../contract/pages/compare/corpus.js" */
/** @import { MeasuresTable } from "../../contract/render/compare/corpus.js" */

const MOST_ROWS = 600;
const KEY = " ★ has the fewest tokens, and ⚠ lost or stripped text. Click a cell for its lines.";

function measureText(/** @type {string} */ name, /** @type {number | boolean | null} */ value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "";
  if (name.endsWith("_share")) return `${(100 * value).toFixed(1)}%`;
  return name === "premium" || name.includes("_per_") ? value.toFixed(2) : number(value);
}

function everyMeasure(/** @type {MeasuresTable} */ { measures, rows }) {
  const body = rows.slice(0, MOST_ROWS).map(({ tokenizer, group, values }) =>
    h(
      "tr",
      {},
      [tokenizer, group].map((name) => h("th", { scope: "row" }, h("bdi", {}, name))),
      values.map((value, index) => h("td", {}, measureText(measures[index].name, value))),
    ),
  );
  return [
    table("Every measure", ["Tokenizer", "Group", ...measures.map(({ title }) => title)], body),
    rows.length > MOST_ROWS &&
      smallPrint(`The Share menu saves all ${number(rows.length)} rows as CSV.`),
    measures.map(({ title, meaning }) => smallPrint(h("strong", {}, title), `. ${meaning}`)),
  ];
}

function corpusNotes(/** @type {CorpusPage} */ { source, sampleNote, results }) {
  if (!source.inUse) return [sampleNote];
  const { sizeNote = [], lineBreakNote = [] } = source.reading ?? {};
  return [...(results?.reference ? [] : sizeNote), ...lineBreakNote];
}

/**
 * @param {import("./page.js").Page} page
 * @returns {import("./page.js").View}
 */
export function createCorpusView(page) {
  /** @type {ResultsView | null} */
  let results = null;
  /** @type {Listed[]} */
  let compared = [];
  const element = h("div", { class: "tt-stack" });
  const source = createSource(page, element, "Back to the sample");
  const against = selectBox("Relative to", (value) => {
    const [measure, name] = JSON.parse(value);
    page.set(measure === "premium" ? { measure, baseline: name } : { measure, before: name });
  });
  const meaning = smallPrint();
  const warnings = h("div");
  const map = createChart({ label: "Tokens", fileName: "heat-map.svg", onSelect });
  const scroller = h("div", { class: "tt-heat-map", tabindex: 0 }, map.element);
  const mapCard = card("Tokens", ["relative to", against], meaning, warnings, scroller);
  const spread = createChart({ label: "Tokens per line", fileName: "tokens-per-line.svg" });
  const boxes = smallPrint(
    "A box holds the middle half of the lines; whiskers reach the extremes.",
  );
  const spreadCard = card("Tokens per line", boxes, spread.element);
  const lines = createWorstLines(page);
  const measures = h("div", { class: "tt-stack" });
  const details = h(
    "details",
    { class: "tt-card", ontoggle: drawMeasures },
    h("summary", { class: "tt-heading" }, "Every measure"),
    measures,
  );
  const [refusals, unfinished] = [h("div", { class: "tt-stack" }), h("div")];
  const body = h(
    "div",
    { class: "tt-stack" },
    h(
      "div",
      { class: "tt-side-by-side" },
      mapCard,
      h("div", { class: "tt-stack" }, lines.element, spreadCard),
    ),
    details,
  );
  element.append(source.element, refusals, unfinished, body);

  const saveTable = button("Save the table as CSV", () =>
    page.act("save_measures", { tokenizers: results?.tokenizers }),
  );
  map.save.textContent = "Save the heat map as SVG";
  spread.save.textContent = "Save Tokens per line as SVG";
  map.save.ariaLabel = spread.save.ariaLabel = null;

  function onSelect(/** @type {import("../../lib/chart.js").Point} */ { customdata }) {
    const cell = typeof customdata === "number" && results?.table.rows[customdata];
    if (cell) page.set({ focus: keyOf(compared, cell.tokenizer), group: cell.group });
  }

  function drawMeasures() {
    setChildren(measures, details.open && results && everyMeasure(results.table));
  }

  function drawChoice(/** @type {ResultsView} */ { tokenizers, groups, baseline, reference }) {
    const byGroup = (/** @type {string} */ name) => JSON.stringify(["premium", name]);
    const byTokenizer = (/** @type {string} */ name) =>
      JSON.stringify(["relative", keyOf(compared, name)]);
    const references = tokenizers.length > 1 ? tokenizers : [];
    against.set(
      [
        ...groups.map((name) => [byGroup(name), `the group ${name}`]),
        ...references.map((name) => [byTokenizer(name), `the tokenizer ${name}`]),
      ],
      reference ? byTokenizer(reference) : byGroup(baseline),
    );
    const what = reference
      ? "Each tokenizer's tokens divided by that one's, with their number below."
      : ["Each group's ", term("premium"), ", with its tokens below."];
    setChildren(meaning, what, KEY);
  }

  function drawResults(/** @type {ResultsView} */ next, /** @type {string} */ unit) {
    results = next;
    drawChoice(next);
    notices(warnings, next.warnings);
    mapCard.style.flexGrow = String(Math.max(1, next.tokenizers.length - 3) ** 2);
    map.element.style.minWidth = `${next.heatMapWidth}px`;
    map.draw(next.heatMap);
    if (next.spread) spread.draw(next.spread);
    lines.update(next, compared, unit);
    drawMeasures();
  }

  return {
    element,
    controls: source.controls,
    saves: [saveTable, map.save, spread.save],
    update(view, settled) {
      if (view.kind !== "corpus" || !settled) return;
      compared = view.compared;
      source.update(view.source, corpusNotes(view));
      notices(refusals, view.refusals, { bad: true });
      const missing = view.unfinished.join(", ");
      notices(unfinished, [view.results && missing && `Not in these results yet: ${missing}.`]);
      body.hidden = saveTable.hidden = map.save.hidden = !view.results;
      spreadCard.hidden = spread.save.hidden = !view.results?.spread;
      // While a run goes on, the same results come again and again.
      if (view.results && view.results !== results) {
        drawResults(view.results, view.source.reading?.unit ?? "line");
      }
    },
    dispose() {
      map.dispose();
      spread.dispose();
    },
  };
}
