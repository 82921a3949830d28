// One word as each tokenizer built it: the first stage at which they part, and a shared player.
// Data: `viz/render/compare/word.py`.

import { h, setChildren } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { createPlayer } from "../../player/player.js";
import { wordScene } from "../../player/word-scene.js";
import { tokenRow } from "../../tokens/tokens.js";
import { card } from "./parts.js";
import { sideName, table } from "./table.js";

const STAGES = {
  added_tokens: ["Added tokens", "the added tokens", "they do not find the same ones in it"],
  normalizer: ["Normalizer", "the normalizer", "they rewrite it differently"],
  pre_tokenizer: ["Pre-tokenizer", "the pre-tokenizer", "they hand different words to the model"],
  model: ["Model", "the model", "they are handed the same word, and make different tokens of it"],
};

function verdict({ text, first, agreement }) {
  if (!first) return ["They agree on ", quoted(text), " at every stage."];
  const [, stage, how] = STAGES[first];
  const rejoin = !agreement.model.some(Boolean) && " Even so, they end up cutting it alike.";
  return ["On ", quoted(text), " they first part at ", h("strong", {}, stage), `: ${how}.`, rejoin];
}

function stageTable({ first, agreement, sides }, mode) {
  const stages = Object.keys(STAGES);
  const cell = (stage, side, index) => {
    const pieces = side.stages[stage];
    const letter =
      agreement[stage].some(Boolean) &&
      h(
        "span",
        { class: "tt-letter", title: "Those with one letter did the same" },
        "ABCDEF"[agreement[stage][index]],
      );
    const row = pieces.length
      ? tokenRow(STAGES[stage][0], pieces, { mode, hue: null })
      : h("span", { class: "tt-muted" }, "none");
    return h(
      "td",
      { class: stage === first ? "tt-parting" : null },
      h("div", { class: "tt-pieces" }, letter, row),
    );
  };
  return table(
    "The word after each stage",
    [
      "Tokenizer",
      ...stages.map((stage) => [
        STAGES[stage][0],
        stage === first && h("span", { class: "tt-warn" }, " ◂ they part here"),
      ]),
    ],
    sides.map((side, index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, sideName(side.name, index)),
        stages.map((stage) => cell(stage, side, index)),
      ),
    ),
  );
}

/**
 * Every tokenizer takes its next step together. One that has finished waits for the rest.
 * With Predict, all that have a question ask it, and the student answers any one of them.
 * @returns {import("../../player/player.js").Scene}
 */
function sideBySide(sides, mode) {
  const scenes = sides.map((side) => side.script && wordScene([{ script: side.script }], mode));
  const captions = sides.map((side) => h("p", { class: "tt-small" }, side.note));
  const cards = sides.map((side, index) =>
    h(
      "section",
      { class: "tt-stack", "aria-label": side.name },
      sideName(side.name, index),
      scenes[index]?.above,
      captions[index],
      scenes[index]?.below,
    ),
  );
  const hasQuestion = (scene, step) => step < scene?.length && Boolean(scene.asks?.(step));
  const asks = (step) => scenes.some((scene) => hasQuestion(scene, step));

  function draw(step, quiz) {
    for (const [index, scene] of scenes.entries()) {
      if (!scene) continue;
      const own = {
        asking: quiz.asking && hasQuestion(scene, step),
        answer: (verdict, picked) => quiz.answer(verdict, { index, picked }),
        picked: quiz.picked?.index === index ? quiz.picked.picked : undefined,
      };
      setChildren(captions[index], scene.draw(Math.min(step, scene.length), own));
    }
    return quiz.asking ? "Answer for any one of the tokenizers." : "";
  }

  return {
    length: Math.max(0, ...scenes.map((scene) => scene?.length ?? 0)),
    below: h("div", { class: "tt-builds" }, cards),
    asks: scenes.some((scene) => scene?.asks) ? asks : undefined,
    draw,
  };
}

/** `onPlace` hears of the player's `step` and `predict`. A step of null is the finished word. */
export function createWord(onPlace) {
  const summary = h("p", { class: "tt-parting-summary", role: "status" });
  const stages = h("div");
  const player = createPlayer({ onStep });
  const element = card("How each one built the word", null, summary, stages, player.element);
  element.classList.add("tt-compare-word");
  let shown = null;
  let length = 0;
  let wasPredicting = false;
  let isLoading = false;

  const place = () => ({ ...player.place, step: player.step === length ? null : player.step });

  function onStep(step) {
    const startsQuiz = player.predicting && !wasPredicting;
    wasPredicting = player.predicting;
    if (isLoading) return;
    // The finished word has no question left.
    if (startsQuiz && step === length) player.go(0);
    else onPlace(place());
  }

  return {
    element,
    stop: player.stop,
    get place() {
      return place();
    },
    reveal: () =>
      stages.scrollIntoView({
        block: "nearest",
        behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth",
      }),
    show(word, mode, { step, predict }) {
      const key = JSON.stringify([word, mode]);
      if (key === shown) return;
      shown = key;
      element.hidden = !word;
      if (!word) return player.stop();
      setChildren(summary, verdict(word));
      setChildren(stages, stageTable(word, mode));
      const scene = sideBySide(word.sides, mode);
      length = scene.length;
      // It opens on the finished trees, as they are what differs. Play starts again from step 0.
      isLoading = true;
      player.load(scene, { step: step ?? (predict ? 0 : length), predict });
      isLoading = false;
    },
  };
}
