// The pipeline: the text, each stage that did something, and the round trip.
// Data: `viz/render/stage_rows.py`.

import { count, h } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { paragraphs, segment } from "./segments.js";
import { chipRow, chips, inReadingOrder, tokenRow } from "./tokens.js";

/** The glossary's term for each kind of row. */
const TERMS = {
  added_tokens: "added token",
  normalizer: "normalizer",
  pre_tokenizer: "pre-tokenizer",
  model: "model",
  truncation: "truncation",
  post_processor: "post-processor",
  padding: "padding",
  decoder: "decoder",
  round_trip: "round trip",
};
const MODELS = /** @type {const} */ (["BPE", "WordPiece", "Unigram"]);

/** The model's tokens, with a gap before each word. */
function modelRow(tokens, words, mode) {
  const starts = new Set(words.map(({ sequence, span }) => `${sequence} ${span[0]}`));
  const elements = chips(tokens, { mode });
  for (const [index, { sequence, span }] of tokens.entries()) {
    const startsWord = starts.delete(`${sequence} ${span[0]}`);
    if (startsWord && index > 0) elements[index - 1].classList.add("tt-word-end");
  }
  const texts = tokens.map((token) => token.text);
  return chipRow("The model's tokens", inReadingOrder(elements, texts, mode));
}

/** Nothing, for a stage that changed nothing. */
function output(stage, page, mode) {
  const tokens = stage.tokens === "final" ? page.tokens : stage.tokens;
  if (stage === page.stages.at(-1)) return paragraphs(page.decoded ?? page.source);
  if (stage.kind === "model") return modelRow(tokens, page.words, mode);
  if (stage.segments) return paragraphs(stage.segments);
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

function head({ kind, title, name, note, about, place, settings }) {
  const model = kind === "model" && MODELS.find((each) => name.endsWith(each));
  const file =
    settings &&
    h(
      "details",
      { class: "tt-stage-settings" },
      h("summary", {}, "settings"),
      h(
        "pre",
        { class: "tt-settings", tabindex: 0 },
        h("span", { class: "tt-muted" }, `${place}: `),
        settings,
      ),
    );
  return [
    h(
      "div",
      { class: "tt-stage-head" },
      h("strong", {}, TERMS[kind] ? term(TERMS[kind], title) : title),
      name && h("span", { class: "tt-type" }, model ? term(model, name) : name),
      note && h("span", { class: "tt-note" }, note),
      about && h("span", { class: "tt-about" }, about),
    ),
    file,
  ];
}

function row(stage, marker, body) {
  // Whatever may scroll must be within the keyboard's reach, as chips already are.
  const content = h(
    "div",
    { class: "tt-output", tabindex: body.role === "group" ? null : 0 },
    body,
  );
  return h(
    "li",
    { class: "tt-stage", "data-stage": stage.kind },
    h("span", { class: "tt-marker-dot", "aria-hidden": "true" }, marker),
    h("div", { class: "tt-stage-body" }, head(stage), content),
  );
}

/** The stages that did nothing to this text, folded into one line. */
function idleLine(stages) {
  const names = [...new Set(stages.map((stage) => stage.title.toLowerCase()))];
  const rows = stages.map((stage) =>
    h("div", { class: "tt-stage-body", "data-stage": stage.kind }, head(stage)),
  );
  return h(
    "li",
    { class: "tt-idle" },
    h("details", {}, h("summary", {}, `Nothing to do here: ${names.join(", ")}`), rows),
  );
}

/** The items of an `ol.tt-stages`. */
export function stageRows(page, summary, mode) {
  const outputs = page.stages.map((stage) => ({ stage, body: output(stage, page, mode) }));
  const idle = outputs.filter(({ body }) => !body).map(({ stage }) => stage);
  const note = summary.differences ? count(summary.differences, "difference") : null;
  return [
    row({ kind: "text", title: "Text" }, "↓", paragraphs(page.source)),
    outputs.filter(({ body }) => body).map(({ stage, body }, index) => row(stage, index + 1, body)),
    row({ kind: "round_trip", title: "Round trip", note }, "↺", roundTrip(page, summary)),
    idle.length > 0 && idleLine(idle),
  ];
}
