// The pipeline: the text, each stage in order, and the round trip. Data: `viz/render/stage_rows.py`.

import { count, h } from "../lib/dom.js";
import { runningText, segment } from "./segments.js";
import { chipRow, chips, inReadingOrder, tokenRow } from "./tokens.js";

/** The model's tokens, with a gap before each word. */
function modelRow(tokens, words, mode) {
  const starts = new Set(words.map(({ sequence, span }) => `${sequence} ${span[0]}`));
  const elements = chips(tokens, { mode });
  tokens.forEach(({ sequence, span }, index) => {
    if (starts.delete(`${sequence} ${span[0]}`) && index)
      elements[index - 1].classList.add("tt-word-end");
  });
  return chipRow(
    "The model's tokens",
    inReadingOrder(
      elements,
      tokens.map((token) => token.text),
    ),
  );
}

function output(stage, page, mode) {
  const tokens = stage.tokens === "final" ? page.tokens : stage.tokens;
  if (stage.kind === "model") return modelRow(tokens, page.words, mode);
  if (stage.segments) return runningText(stage.segments);
  const views = tokens ?? stage.pieces;
  return views && tokenRow(`After: ${stage.title}`, views, { mode, hue: null });
}

function roundTrip(page, summary) {
  if (!summary.differences)
    return h("p", { class: "tt-good" }, "✓ The ids decode back to exactly the text.");
  const causes = page.causes.map(({ stage, reason, count: times, examples }) =>
    h(
      "li",
      {},
      h("strong", {}, stage),
      `: ${reason} `,
      h("span", { class: "tt-muted" }, `(${count(times, "place")})`),
      h(
        "span",
        { class: "tt-examples" },
        examples.map((example) => h("bdi", {}, segment(example))),
      ),
    ),
  );
  return h("ul", { class: "tt-causes" }, causes);
}

/** A row with no `body` is that of a stage that did nothing. */
function row(kind, marker, heading, body) {
  // Whatever may scroll must be within the keyboard's reach, as chips already are.
  const content =
    body && h("div", { class: "tt-output", tabindex: body.role === "group" ? null : 0 }, body);
  return h(
    "li",
    { class: body ? "tt-stage" : "tt-stage tt-idle", "data-stage": kind },
    h("span", { class: "tt-marker-dot", "aria-hidden": "true" }, marker),
    h("div", {}, heading, content),
  );
}

function head(stage, idle) {
  const parts = [
    h("strong", {}, stage.title),
    stage.name && h("span", { class: "tt-type" }, stage.name),
    stage.note && h("span", { class: "tt-note" }, stage.note),
    h("span", { class: "tt-about", title: idle && stage.about }, stage.about),
  ];
  if (!stage.settings) return h("div", { class: "tt-stage-head" }, parts);
  return h(
    "details",
    {},
    h(
      "summary",
      { class: "tt-stage-head" },
      parts,
      h("span", { class: "tt-settings-sign" }, "settings"),
    ),
    h(
      "pre",
      { class: "tt-settings", tabindex: 0 },
      h("span", { class: "tt-muted" }, `${stage.place}: `),
      stage.settings,
    ),
  );
}

/** The items of an `ol.tt-stages`. */
export function stageRows(page, summary, mode) {
  const last = page.stages.at(-1);
  const rows = page.stages.map((stage, index) => {
    const body =
      stage === last ? runningText(page.decoded ?? page.source) : output(stage, page, mode);
    return row(stage.kind, index + 1, head(stage, !body), body);
  });
  const note = summary.differences ? count(summary.differences, "difference") : null;
  return [
    row("text", "↓", head({ title: "Text" }), runningText(page.source)),
    rows,
    row("round_trip", "↺", head({ title: "Round trip", note }), roundTrip(page, summary)),
  ];
}
