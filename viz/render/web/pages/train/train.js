// The Train page: the corpus and its options, the player, and the test sentence.

import { choice, count, h, setChildren } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createPlayer } from "../../player/player.js";
import { createShare } from "../../shell/share.js";
import { chipRow, inReadingOrder } from "../../tokens/tokens.js";
import { trainScene } from "./train-scene.js";
import { textOf, tokenChip } from "./train-words.js";

const CHOICES = {
  form: ["Corpus", { text: "Text", counts: "Word counts" }],
  split: ["Split", { whitespace: "Whitespace", gpt2: "GPT-2", none: "None" }],
  symbols: ["Symbols", { characters: "Characters", bytes: "Bytes" }],
};

// The server never hears of the player, so its state is kept here for a visitor who leaves and comes back.
let lastSeen = { start: null, step: 0, predict: false };

/** The options' controls. Each sends the field of its own name. */
function createOptions(send) {
  const choices = Object.entries(CHOICES).map(([name, [label, options]]) => [
    name,
    label,
    choice(label, options, (value) => send({ [name]: value })),
  ]);
  const suffix = h("input", {
    type: "text",
    size: 5,
    placeholder: "none",
    spellcheck: "false",
    oninput: () => send({ suffix: suffix.value }),
  });
  const merges = h("input", {
    type: "number",
    min: 0,
    oninput: () => merges.value && send({ merges: Math.trunc(merges.valueAsNumber) }),
  });
  return {
    elements: [
      choices.map(([, label, control]) => h("div", { class: "tt-train-option" }, label, control)),
      h("label", { class: "tt-train-option" }, "End-of-word suffix", suffix),
      h("label", { class: "tt-train-option" }, "Merges", merges),
    ],
    sync(setup, mostMerges) {
      for (const [name, , control] of choices) control.select(setup[name]);
      if (suffix.value !== setup.suffix) suffix.value = setup.suffix;
      if (document.activeElement !== merges) merges.value = setup.merges;
      merges.max = mostMerges;
    },
  };
}

export function create(root, sendFields) {
  let view = null;
  let run = null;
  let replay = null;
  // A run can be megabytes long, so the server leaves out one that is already here.
  const send = (fields) => sendFields({ ...fields, have: run?.key ?? "" });

  const options = createOptions(send);
  const share = createShare({ instead: "Download the tokenizer.json to pass the result on." });
  const corpus = createEditor({ label: "Corpus", onInput: (text) => send({ corpus: text }) });
  const upload = h("p", { class: "tt-card" });
  const error = h("p", { class: "tt-notice tt-bad", role: "alert" });
  const player = createPlayer({ onStep: remember });
  const sentence = createEditor({
    label: "Test sentence",
    onInput: (text) => send({ sentence: text }),
  });
  const tested = h("div", { class: "tt-tested" });
  const tally = h("h2", { class: "tt-heading" });
  const test = h("section", { class: "tt-train-test" }, tally, sentence.element, tested);
  const result = h("div", { class: "tt-card tt-stack" }, player.element, test);
  const notes = h("p", { class: "tt-muted tt-small" });
  const aside = h("span", { class: "tt-bar tt-push" }, corpus.escapes, share.element);
  root.append(
    h(
      "div",
      { class: "tt-train tt-stack" },
      h("div", { class: "tt-bar" }, options.elements, aside),
      corpus.element,
      upload,
      error,
      result,
      notes,
    ),
  );

  function remember(step) {
    Object.assign(lastSeen, { step, predict: player.predicting });
    share.update(view.link, { step: step || null, predict: player.predicting ? 1 : null });
  }

  function drawSentence() {
    if (view.key !== run.key) return; // the sentence's ids belong to a run that is not here
    const words = view.sentenceWords.map(replay.symbols);
    const elements = words.map((ids) => {
      const chips = ids.map((id) => tokenChip(run, id));
      return h(
        "span",
        { class: "tt-tested-word" },
        inReadingOrder(
          chips,
          ids.map((id) => textOf(run, [id])),
        ),
      );
    });
    const row = chipRow(
      "Tokens of the test sentence",
      inReadingOrder(
        elements,
        words.map((ids) => textOf(run, ids)),
      ),
    );
    tally.textContent = `Test sentence: ${count(words.flat().length, "token")}`;
    setChildren(
      tested,
      view.sentenceError ? h("p", { class: "tt-notice tt-bad" }, view.sentenceError) : row,
    );
  }

  return {
    update(next, settled) {
      view = next;
      if (settled) options.sync(view.setup, view.mostMerges);
      corpus.sync(view.setup.corpus, settled);
      sentence.sync(view.sentence, settled);
      corpus.element.hidden = corpus.escapes.hidden = Boolean(view.upload);
      for (const [element, text] of [
        [upload, view.upload],
        [error, view.error],
      ]) {
        element.hidden = !text;
        element.textContent = text;
      }

      const isNewStart = lastSeen.start !== view.start;
      if (isNewStart) lastSeen = { ...lastSeen, start: view.start, step: 0, ...view.opening };
      player.predicting = lastSeen.predict;
      if (view.run && (view.key !== run?.key || isNewStart)) {
        run = { ...view.run, key: view.key };
        player.load(
          trainScene(run, (now) => ((replay = now), drawSentence())),
          lastSeen.step,
        );
      } else if (run && !view.error) {
        drawSentence();
      } else if (!view.error && settled) {
        send({});
      }
      // The last good run stays on show, faded, while a half-typed corpus is refused.
      result.hidden = !run;
      result.inert = Boolean(view.error);
      notes.textContent = view.error ? "" : run?.notes.join(" ");
      if (view.error) player.stop();
      remember(lastSeen.step);
    },
    dispose: player.stop,
  };
}
