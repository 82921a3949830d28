// The pipeline: the text, each stage that did something, and the round trip.
// Data: `viz/render/stage_rows.py`.

import { count, h, patchChildren } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { paragraphs, segment } from "./segments.js";
import { chipRow, chips, inReadingOrder, tokenRow } from "./tokens.js";

/** @import { StageView } from "../contract/render/stage_rows.js" */
/** @import { TracePage } from "../contract/render/trace_view.js" */
/** @import { Mode, Token } from "./tokens.js" */
/** @typedef {Partial<StageView> & { kind: string, title: string }} Head */

/**
 * The glossary's term for each kind of row.
 * @type {Record<string, Parameters<typeof term>[0] | undefined>}
 */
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

/**
 * The model's tokens, with a gap before each word.
 * @param {Token[]} tokens
 * @param {TracePage["words"]} words
 * @param {Mode} mode
 */
function modelRow(tokens, words, mode) {
  const starts = new Set(words.map(({ sequence, span }) => `${sequence} ${span[0]}`));
  const elements = chips(tokens, { mode });
  for (const [index, { sequence, span }] of tokens.entries()) {
    const startsWord = starts.delete(`${sequence} ${span?.[0]}`);
    if (startsWord && index > 0) elements[index - 1].classList.add("tt-word-end");
  }
  const texts = tokens.map((token) => token.text);
  return chipRow("The model's tokens", inReadingOrder(elements, texts, mode));
}

/**
 * Nothing, for a stage that changed nothing.
 * @param {StageView} stage
 * @param {TracePage} page
 * @param {Mode} mode
 */
function output(stage, page, mode) {
  const tokens = stage.tokens === "final" ? page.tokens : stage.tokens;
  if (stage === page.stages.at(-1)) return paragraphs(page.decoded ?? page.source);
  if (stage.kind === "model") return modelRow(tokens ?? [], page.words, mode);
  if (stage.segments) return paragraphs(stage.segments);
  const views = tokens ?? stage.pieces;
  return views && tokenRow(`After: ${stage.title}`, views, { mode, hue: null });
}

function roundTrip(/** @type {TracePage} */ page) {
  if (!page.differences)
    return h("p", { class: "tt-good" }, "✓ The ids decode back to exactly the text.");
  if (!page.causes.length)
    return h("p", { class: "tt-muted" }, "None is in this part of the text.");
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

function head(/** @type {Head} */ { kind, title, name, note, about, place, settings }) {
  const model = kind === "model" && MODELS.find((each) => name?.endsWith(each));
  const glossed = TERMS[kind];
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
      h("strong", {}, glossed ? term(glossed, title) : title),
      name && h("span", { class: "tt-type" }, model ? term(model, name) : name),
      note && h("span", { class: "tt-note" }, note),
      about && h("span", { class: "tt-about" }, about),
    ),
    file,
  ];
}

/**
 * @param {Head} stage
 * @param {string | number} marker
 * @param {HTMLElement | HTMLElement[]} body
 */
function row(stage, marker, body) {
  // Whatever may scroll must be within the keyboard's reach, as chips already are.
  const content = h(
    "div",
    { class: "tt-output", tabindex: "role" in body && body.role === "group" ? null : 0 },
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
function idleLine(/** @type {StageView[]} */ stages) {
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

function stageRows(/** @type {TracePage} */ page, /** @type {Mode} */ mode) {
  const outputs = page.stages.map((stage) => ({ stage, body: output(stage, page, mode) }));
  const idle = outputs.filter(({ body }) => !body).map(({ stage }) => stage);
  const busy = outputs.flatMap(({ stage, body }) => (body ? { stage, body } : []));
  const note = page.differences ? count(page.differences, "difference") : undefined;
  return [
    row({ kind: "text", title: "Text" }, "↓", paragraphs(page.source)),
    busy.map(({ stage, body }, index) => row(stage, index + 1, body)),
    row({ kind: "round_trip", title: "Round trip", note }, "↺", roundTrip(page)),
    idle.length > 0 && idleLine(idle),
  ];
}

export function createStagesCard() {
  const rows = h("ol", { class: "tt-stages" });
  const scope = h(
    "span",
    { class: "tt-muted tt-small", hidden: true },
    "Shown for the words near your click. The counts cover the whole text.",
  );
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-pipeline", "aria-label": "Pipeline" },
    h("div", { class: "tt-bar" }, h("h2", { class: "tt-heading" }, "Pipeline"), scope),
    rows,
  );
  return {
    element,
    /**
     * @param {TracePage} page
     * @param {Mode} mode
     */
    draw(page, mode, isExcerpt = false) {
      scope.hidden = !isExcerpt;
      patchChildren(rows, stageRows(page, mode));
    },
  };
}
