// The Train page: the corpus and its options, then the steps, the results or a review.
// Data: `viz/pages/train/`.

/** @import { TrainView } from "../../contract/pages/train.js" */
/** @import { Place } from "../../player/player.js" */
/** @import { DrawnPage, Page } from "../../shell/page.js" */

import { choice, h, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createCorpus } from "./corpus.js";
import { createExports } from "./exports.js";
import { createMergesBox } from "./merges-box.js";
import { newTokensView } from "./new-tokens.js";
import { createOptions } from "./options.js";
import { createSizes } from "./sizes.js";
import { createSteps } from "./steps.js";

const VIEWS = { steps: "Steps", size: "Size curve", tokens: "New tokens", check: "Check my BPE" };

/**
 * @param {HTMLElement} root
 * @param {Page<"train">} page
 * @returns {DrawnPage<"train">}
 */
export function create(root, page) {
  /** @type {TrainView | undefined} the last that had a run */
  let drawn;

  const corpus = createCorpus(page);
  const sentence = createEditor({
    label: "Test sentence",
    onInput: (text) => page.set({ text }),
    escapes: corpus.escapes,
  });
  const steps = createSteps({
    field: sentence.element,
    onPlace: notePlace,
    loadCode: () => page.actOn("tour", "textbook"),
  });
  const sizes = createSizes(page);
  const newTokens = h("div");
  const merges = createMergesBox(page, corpus.choosePreset);
  const options = createOptions(page, corpus.escapes);
  const views = choice("View", VIEWS, (view) => page.set({ view }));
  const [, , newTokensButton] = views.querySelectorAll("button");
  const exports = createExports(page);

  const tools = h("span", { class: "tt-bar tt-push" }, views, exports.elements);
  const controls = h("div", { class: "tt-bar" }, corpus.presets, options.elements, tools);
  const messages = h("div", { class: "tt-train-messages tt-stack" });
  const result = h("div", { class: "tt-card" }, steps.element, sizes.element, newTokens);
  const element = h(
    "div",
    { class: "tt-train tt-stack", hidden: true },
    [controls, corpus.element, merges.element],
    [messages, merges.guide, result],
  );
  root.append(element);

  /** A review has a step of its own, so that it opens at the wrong merge. */
  function notePlace(/** @type {Required<Place>} */ { step, ...modes }) {
    page.note(drawn?.review ? { ...modes, review_step: step ?? 0 } : { ...modes, step });
  }

  function drawMessages(/** @type {TrainView} */ { warnings, error }) {
    const texts = error ? [...warnings, error] : warnings;
    if (messages.textContent === texts.join("")) return;
    const notices = texts.map((text) =>
      h("p", { class: `tt-notice ${text === error ? "tt-bad" : ""}`, role: "alert" }, text),
    );
    setChildren(messages, notices);
  }

  /**
   * @param {TrainView} view
   * @param {boolean} settled
   */
  function drawResult(view, settled) {
    const { run, review, settings } = view;
    const isCheck = settings.view === "check";
    // The last run stays on show, faded, while the next is trained or a half-typed one is refused.
    // A verdict on other merges would mislead.
    result.inert = !run;
    result.hidden = !run && (!drawn || isCheck || Boolean(drawn.review));
    steps.element.hidden = !isCheck && settings.view !== "steps";
    sizes.element.hidden = settings.view !== "size";
    newTokens.hidden = settings.view !== "tokens";
    if (!run || steps.element.hidden) steps.player.stop();
    if (!run) return;

    if (view.newTokens && view.newTokens !== drawn?.newTokens)
      setChildren(newTokens, newTokensView(view.newTokens));
    drawn = view;
    const { step, review_step, predict, present, code } = page.options;
    steps.show({ ...view, run }, { step: review ? review_step : step, predict, present, code });
    if (settings.view === "size") sizes.show(view, settled);
  }

  return {
    update(view, settled) {
      element.hidden = false;
      if (settled) {
        corpus.show(view);
        options.show(view);
        merges.show(view);
        views.select(view.settings.view);
        newTokensButton.hidden = !view.settings.base;
      }
      sentence.sync(view.settings.sentence, settled);
      exports.show(view);
      drawMessages(view);
      drawResult(view, settled);
    },
    dispose() {
      steps.player.stop();
      sizes.dispose();
    },
  };
}
