// One word as each tokenizer built it: the first stage at which they part, and a shared player.

import { h, setChildren } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { createPlayer } from "../../player/player.js";
import { wordScene } from "../../player/word-scene.js";
import { tokenRow } from "../../tokens/tokens.js";
import { sideName, table } from "./compare-table.js";

const STAGES = {
  added_tokens: ["Added tokens", "the added tokens", "they do not find the same ones in it"],
  normalizer: ["Normalizer", "the normalizer", "they rewrite it differently"],
  pre_tokenizer: ["Pre-tokenizer", "the pre-tokenizer", "they hand different words to the model"],
  model: ["Model", "the model", "they are handed the same word, and make different tokens of it"],
};

function verdict({ text, first, camps }) {
  if (!first) return ["They agree on ", quoted(text), " at every stage."];
  const [, stage, how] = STAGES[first];
  const rejoin = !camps.model.some(Boolean) && " Even so, they end up cutting it alike.";
  return ["On ", quoted(text), " they first part at ", h("strong", {}, stage), `: ${how}.`, rejoin];
}

function stageTable({ first, camps, sides }, mode) {
  const stages = Object.keys(STAGES);
  const cell = (stage, side, index) => {
    const pieces = side.stages[stage];
    const letter =
      camps[stage].some(Boolean) &&
      h(
        "span",
        { class: "tt-camp", title: "Those with one letter did the same" },
        "ABCDEF"[camps[stage][index]],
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

/** Every tokenizer takes its next step together. One that has finished waits for the rest. */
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
  return {
    length: Math.max(0, ...scenes.map((scene) => scene?.length ?? 0)),
    above: h("div", { class: "tt-builds" }, cards),
    draw(step, quiz) {
      scenes.forEach(
        (scene, index) =>
          scene && setChildren(captions[index], scene.draw(Math.min(step, scene.length), quiz)),
      );
      return "";
    },
  };
}

export function createWord() {
  const summary = h("p", { class: "tt-verdict", role: "status" });
  const stages = h("div");
  const player = createPlayer();
  const heading = h("h2", { class: "tt-heading" }, "How each one built the word");
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-compare-word" },
    heading,
    summary,
    stages,
    player.element,
  );
  let shown = null;

  return {
    element,
    stop: player.stop,
    reveal: () =>
      stages.scrollIntoView({
        block: "nearest",
        behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth",
      }),
    show(word, mode) {
      const key = JSON.stringify([word, mode]);
      if (key === shown) return;
      shown = key;
      element.hidden = !word;
      if (!word) return player.stop();
      setChildren(summary, verdict(word));
      setChildren(stages, stageTable(word, mode));
      // It opens on the finished trees, as they are what differs. Play starts again from step 0.
      player.load(sideBySide(word.sides, mode), Infinity);
    },
  };
}
