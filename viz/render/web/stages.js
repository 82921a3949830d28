// The pipeline: the text, each stage in order, and the round trip. Data: `viz/render/stage_rows.py`.

import { count, h, setChildren } from "./dom.js";
import { runningText, segment } from "./segments.js";
import { chipRow, chips, inReadingOrder, tokenRow } from "./tokens.js";

/** The model's tokens, with a gap before each word. */
function modelRow(tokens, words, mode) {
  const starts = new Set(words.map(({ sequence, span }) => `${sequence} ${span[0]}`));
  const elements = chips(tokens, { mode });
  tokens.forEach(({ sequence, span }, index) => {
    if (starts.delete(`${sequence} ${span[0]}`) && index) elements[index - 1].classList.add("tt-word-end");
  });
  return chipRow("The model's tokens", inReadingOrder(elements, tokens.map((token) => token.text)));
}

function output(stage, page, mode) {
  const tokens = stage.tokens === "final" ? page.tokens : stage.tokens;
  if (stage.kind === "model") return modelRow(tokens, page.words, mode);
  if (stage.segments) return runningText(stage.segments);
  const views = tokens ?? stage.pieces;
  return views && tokenRow(`After: ${stage.title}`, views, { mode, hue: null });
}

function roundTrip(page, summary) {
  if (!summary.differences) return h("p", { class: "tt-good" }, "✓ The ids decode back to exactly the text.");
  const causes = page.causes.map(({ stage, reason, count: times, examples }) =>
    h(
      "li",
      {},
      h("strong", {}, stage),
      `: ${reason} `,
      h("span", { class: "tt-muted" }, `(${count(times, "place")})`),
      h("span", { class: "tt-examples" }, examples.map((example) => h("bdi", {}, segment(example)))),
    ),
  );
  return h("ul", { class: "tt-causes" }, causes);
}

function row(marker, head, body, idle = false) {
  const content = body && h("div", { class: "tt-output", tabindex: body.matches?.(".tt-chips") ? null : 0 }, body);
  return h("li", { class: idle ? "tt-stage tt-idle" : "tt-stage" }, h("span", { class: "tt-marker-dot", "aria-hidden": "true" }, marker), h("div", {}, head, content));
}

export function createStages() {
  const element = h("ol", { class: "tt-stages" });
  const opened = new Set(); // the stages whose settings are on show, kept while the user types

  function head(stage, idle) {
    const parts = [
      h("strong", {}, stage.title),
      stage.name && h("span", { class: "tt-type" }, stage.name),
      stage.note && h("span", { class: "tt-note" }, stage.note),
    ];
    const about = h("span", { class: "tt-about", title: idle && stage.about }, stage.about);
    if (!stage.settings) return h("div", { class: "tt-stage-head" }, parts, about);
    const key = `${stage.place} ${stage.settings}`;
    const ontoggle = ({ target }) => (target.open ? opened.add(key) : opened.delete(key));
    return h(
      "details",
      { open: opened.has(key), ontoggle },
      h("summary", { class: "tt-stage-head" }, parts, about, h("span", { class: "tt-settings-sign" }, "settings")),
      h("pre", { class: "tt-settings", tabindex: 0 }, h("span", { class: "tt-muted" }, `${stage.place}: `), stage.settings),
    );
  }

  function update(page, summary, mode) {
    const last = page.stages.at(-1);
    const rows = page.stages.map((stage, index) => {
      const body = stage === last ? runningText(page.decoded ?? page.source) : output(stage, page, mode);
      const item = row(index + 1, head(stage, !body), body, !body);
      item.dataset.stage = stage.kind;
      return item;
    });
    const source = row("↓", head({ title: "Text" }), runningText(page.source));
    source.dataset.stage = "text";
    const note = summary.differences ? count(summary.differences, "difference") : null;
    const end = row("↺", [head({ title: "Round trip", note }), roundTrip(page, summary)]);
    end.dataset.stage = "round_trip";
    setChildren(element, source, rows, end);
  }

  return { element, update };
}
