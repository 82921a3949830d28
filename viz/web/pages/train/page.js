// The Train page: the corpus and its options, then the steps or the results.
// Data: `viz/pages/train/`.

import { choice, h, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createCorpus } from "./corpus.js";
import { createExports } from "./exports.js";
import { createOptions } from "./options.js";
import { createNewTokens, createSizes } from "./results.js";
import { createSteps } from "./steps.js";

const VIEWS = { steps: "Steps", size: "Size curve", tokens: "New tokens" };
const NARROW = "(max-width: 860px)";

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  let view = null;
  let isRestarting = false;

  const sentence = createEditor({ label: "Test sentence", onInput: (text) => page.set({ text }) });
  const steps = createSteps(sentence.element, page.note);
  const parts = { steps, size: createSizes(page), tokens: createNewTokens() };
  const corpus = createCorpus(page, () => {
    steps.player.stop();
    isRestarting = true;
  });
  const options = createOptions(page, corpus.escapes);
  const views = choice("View", VIEWS, (name) => page.set({ view: name }));
  const newTokensButton = views.lastElementChild;
  const exports = createExports(page);
  const messages = h("div", { class: "tt-train-messages tt-stack" });
  const result = h(
    "div",
    { class: "tt-card" },
    Object.values(parts).map((part) => part.element),
  );
  const tools = h("span", { class: "tt-bar tt-push" }, views, exports.elements);
  // On a phone the player comes first, and all this is folded away.
  const narrow = matchMedia(NARROW);
  const setup = h(
    "details",
    { class: "tt-train-setup", open: !narrow.matches },
    h("summary", { class: "tt-button" }, "Corpus and options"),
    h("div", { class: "tt-bar" }, corpus.presets, options.elements, tools),
    corpus.element,
  );
  narrow.onchange = () => {
    if (!narrow.matches) setup.open = true;
  };
  const element = h("div", { class: "tt-train tt-stack", hidden: true }, setup, messages, result);
  root.append(element);

  function drawMessages() {
    const texts = [...view.warnings, view.error].filter(Boolean);
    if (messages.textContent === texts.join("")) return;
    const notice = (text) =>
      h("p", { class: `tt-notice ${text === view.error ? "tt-bad" : ""}`, role: "alert" }, text);
    setChildren(messages, texts.map(notice));
  }

  function drawResult(settled) {
    const shown = view.settings.view;
    for (const [name, part] of Object.entries(parts)) part.element.hidden = name !== shown;
    if (shown !== "steps") steps.player.stop();
    const { step, predict } = page.options;
    steps.show(view, { step: Number(step), predict: Number(predict) || 0 });
    if (isRestarting && settled) steps.player.go(0);
    if (shown === "size") parts.size.show(view, settled);
    if (shown === "tokens") parts.tokens.show(view);
  }

  return {
    update(next, settled) {
      view = next;
      element.hidden = false;
      if (settled) {
        corpus.show(view);
        options.show(view);
        views.select(view.settings.view);
        if (!view.settings.base) newTokensButton.remove();
        else if (!newTokensButton.parentElement) views.append(newTokensButton);
      }
      sentence.sync(view.settings.sentence, settled);
      exports.show(view);
      drawMessages();
      // The last run stays on show, faded, while the next is trained or a half-typed one is refused.
      result.inert = !view.run;
      result.hidden = !view.run && !steps.element.querySelector(".tt-train-scene");
      if (view.run) drawResult(settled);
      else steps.player.stop();
      if (view.run && settled) isRestarting = false;
    },
    dispose() {
      narrow.onchange = null;
      steps.player.stop();
      parts.size.dispose();
    },
  };
}
