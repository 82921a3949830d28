// Compare on a corpus. Data: `viz/pages/compare/corpus.py`.

import { createChart } from "../../lib/chart.js";
import { button, h, number, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { selectBox } from "../../lib/select-box.js";
import { atEnd, card, notices, smallPrint } from "./parts.js";
import { createSource } from "./source.js";
import { table } from "./table.js";
import { createWorstLines } from "./worst-lines.js";

const MOST_ROWS = 600;
const KEY = " ★ has the fewest tokens; ⚠ lost or stripped text, so is never best. Select a cell.";

function measureText(column, value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "";
  if (column.endsWith("_share")) return `${(100 * value).toFixed(1)}%`;
  return column === "premium" || column.includes("_per_") ? value.toFixed(2) : number(value);
}

function everyMeasure({ measures, rows }) {
  const columns = Object.keys(measures);
  const body = rows.slice(0, MOST_ROWS).map(([tokenizer, group, ...values]) =>
    h(
      "tr",
      {},
      [tokenizer, group].map((name) => h("th", { scope: "row" }, h("bdi", {}, name))),
      values.map((value, index) => h("td", {}, measureText(columns[index], value))),
    ),
  );
  const described = Object.values(measures);
  return [
    table("Every measure", ["Tokenizer", "Group", ...described.map(([title]) => title)], body),
    rows.length > MOST_ROWS && smallPrint(`The CSV has all ${number(rows.length)} rows.`),
    described.map(([title, meaning]) => smallPrint(h("strong", {}, title), `. ${meaning}`)),
  ];
}

/** A card with a chart in it, which is hidden while there is no figure. */
function chartCard({ title, fileName, onSelect = null, controls = null, about }) {
  const chart = createChart({ label: title, fileName, onSelect });
  const element = card(title, [controls, atEnd(chart.save)], about, chart.element);
  function draw(figure) {
    element.hidden = !figure;
    if (figure) chart.draw(figure);
  }
  return { element, draw, dispose: chart.dispose };
}

/** @returns {import("./page.js").View} */
export function createCorpusView(page) {
  let results = null;
  const source = createSource(page);
  const against = selectBox("Relative to", (value) => {
    const [measure, name] = JSON.parse(value);
    page.set({ measure, [measure === "premium" ? "baseline" : "before"]: name });
  });
  const meaning = smallPrint();
  const warnings = h("div");
  const map = chartCard({
    title: "Tokens",
    fileName: "heat-map.svg",
    onSelect,
    controls: ["relative to", against],
    about: [meaning, warnings],
  });
  const scatter = chartCard({
    title: "Cost against loss",
    fileName: "cost-against-loss.svg",
    onSelect,
    about: smallPrint("A point for each cell. Left is cheap; the higher, the more text was lost."),
  });
  const spread = chartCard({
    title: "Tokens per line",
    fileName: "tokens-per-line.svg",
    about: smallPrint("A box holds the middle half of the lines; whiskers reach the extremes."),
  });
  const lines = createWorstLines(page);
  const measures = h("div", { class: "tt-stack" });
  const details = h(
    "details",
    { class: "tt-card", ontoggle: drawMeasures },
    h("summary", { class: "tt-heading" }, "Every measure"),
    measures,
  );
  const [refusals, unfinished] = [h("div", { class: "tt-stack" }), h("div")];
  const save = button("Download CSV", () => page.act("save_measures"));
  const body = h(
    "div",
    { class: "tt-stack" },
    h("div", { class: "tt-halves" }, map.element, lines.element),
    h("div", { class: "tt-halves" }, scatter.element, spread.element),
    details,
  );

  function onSelect({ customdata }) {
    const [focus, group] = results.rows[customdata] ?? [];
    if (focus) page.set({ focus, group });
  }

  function drawMeasures() {
    setChildren(measures, details.open && everyMeasure(results));
  }

  function drawChoice({ tokenizers, groups, baseline, reference }) {
    const entry = (measure, name, label) => [JSON.stringify([measure, name]), label];
    const entries = [
      ...groups.map((name) => entry("premium", name, `the group ${name}`)),
      ...(tokenizers.length > 1 ? tokenizers : []).map((name) =>
        entry("relative", name, `the tokenizer ${name}`),
      ),
    ];
    against.set(
      entries,
      JSON.stringify(reference ? ["relative", reference] : ["premium", baseline]),
    );
    const what = reference
      ? "Each tokenizer's tokens divided by that one's, with their number below."
      : ["Each group's ", term("premium"), ", with its tokens below."];
    setChildren(meaning, what, KEY);
  }

  function update(content, settled) {
    if (!settled) return;
    source.update(content.source, content.results?.reference ? [] : content.source.sizeNote);
    notices(refusals, content.refusals, { bad: true });
    const missing = content.unfinished.join(", ");
    notices(unfinished, [content.results && missing && `Not in these results yet: ${missing}.`]);
    body.hidden = save.hidden = !content.results;
    // While a run goes on, the same results come again and again.
    if (!content.results || JSON.stringify(content.results) === JSON.stringify(results)) return;
    results = content.results;
    drawChoice(results);
    notices(warnings, results.warnings);
    map.element.style.flexGrow = String(Math.max(1, results.tokenizers.length - 3) ** 2);
    map.draw(results.heatMap);
    scatter.draw(results.scatter);
    spread.draw(results.spread);
    lines.update(results, content.source.unit);
    drawMeasures();
  }

  return {
    element: h("div", { class: "tt-stack" }, source.element, refusals, unfinished, body),
    controls: [...source.controls, save],
    update,
    dispose() {
      for (const chart of [map, scatter, spread]) chart.dispose();
    },
  };
}
