// One word as each tokenizer built it: the first stage at which they part, and a shared player.
// Data: `viz/render/compare/word.py`.

import { h, setChildren } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { createPlayer } from "../../player/player.js";
import { wordScene } from "../../player/word-scene.js";
import { tokenRow } from "../../tokens/tokens.js";
import { card } from "./parts.js";
import { sideName, table } from "./table.js";

/** @import { SideView, StageCell, StageColumn, WordView } from "../../contract/render/compare/word.js" */
/** @import { Quiz, Scene } from "../../player/player.js" */
/** @import { WordPick } from "../../player/word-scene.js" */
/** @import { Mode } from "../../tokens/tokens.js" */
/** @typedef {Omit<import("../../player/player.js").Place, "code">} WordPlace */
/** @typedef {{ index: number, picked: WordPick | undefined }} SidePick */

/** @type {Record<string, string>} */
const HOW_THEY_PART = {
  added_tokens: "they do not find the same ones in it",
  normalizer: "they rewrite it differently",
  pre_tokenizer: "they hand different words to the model",
  model: "they are handed the same word, and make different tokens of it",
};

function verdict(/** @type {WordView} */ { text, first, sameCuts, sameIds, stages }) {
  const stage = stages.find(({ kind }) => kind === first);
  if (!stage) {
    const ids = sameIds ? "and give it the same ids" : "but give it different ids";
    return ["They cut ", quoted(text), ` alike at every stage, ${ids}.`];
  }
  const where = h("strong", {}, `the ${stage.title.toLowerCase()}`);
  const rejoin = sameCuts && " Even so, they end up cutting it alike.";
  const how = HOW_THEY_PART[stage.kind];
  return ["On ", quoted(text), " they first part at ", where, `: ${how}.`, rejoin];
}

/**
 * @param {StageColumn} stage
 * @param {StageCell} cell
 * @param {Mode} mode
 */
function stagePieces({ title, cells }, { pieces, outcome }, mode) {
  // With only two tokenizers, the letters would say nothing more.
  const needsLetter = cells.length > 2 && cells.some((cell) => cell.outcome > 0);
  const about = { class: "tt-letter", title: "Tokenizers with the same letter did the same" };
  const row = pieces.length
    ? tokenRow(title, pieces, { mode, hue: null })
    : h("span", { class: "tt-muted" }, "none");
  return h("div", { class: "tt-pieces" }, needsLetter && h("span", about, "ABCDEF"[outcome]), row);
}

function stageTable(/** @type {WordView} */ { first, stages, sides }, /** @type {Mode} */ mode) {
  const parting = stages.findIndex(({ kind }) => kind === first);
  const looks = stages.map((_, at) =>
    at < parting ? "tt-agreed" : at === parting && "tt-parting",
  );
  const headings = stages.map(({ title }, at) =>
    h(
      "span",
      { class: at < parting && "tt-agreed" },
      title,
      at === parting && h("span", { class: "tt-warn" }, " ◂ they part here"),
    ),
  );
  const rows = sides.map((side, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, sideName(side.name, index)),
      stages.map((stage, at) =>
        h("td", { class: looks[at] }, stagePieces(stage, stage.cells[index], mode)),
      ),
    ),
  );
  return table("The word after each stage", ["Tokenizer", ...headings], rows);
}

/**
 * Every tokenizer takes its next step together. One that has finished waits for the rest.
 * With Predict, all that have a question ask it, and the student answers any one of them.
 * @param {SideView[]} sides
 * @param {Mode} mode
 * @returns {Scene<SidePick>}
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
  const hasQuestion = (/** @type {Scene<WordPick> | null} */ scene, /** @type {number} */ step) =>
    Boolean(scene && step < scene.length && scene.asks?.(step));
  const asks = (/** @type {number} */ step) => scenes.some((scene) => hasQuestion(scene, step));

  function draw(/** @type {number} */ step, /** @type {Quiz<SidePick>} */ quiz) {
    for (const [index, scene] of scenes.entries()) {
      if (!scene) continue;
      /** @type {Quiz<WordPick>} */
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

/** @param {(place: WordPlace) => void} onPlace a step of null is the finished word */
export function createWord(onPlace) {
  const summary = h("p", { class: "tt-parting-summary", role: "status" });
  const stages = h("div");
  const player = createPlayer({ onStep });
  const element = card("How each one built the word", null, summary, stages, player.element);
  element.classList.add("tt-compare-word");
  let shown = "";
  let length = 0;
  let wasPredicting = false;

  /** @returns {WordPlace} */
  function place() {
    const { predict, present } = player.place;
    return { step: player.step === length ? null : player.step, predict, present };
  }

  function onStep(/** @type {number} */ step) {
    const startsQuiz = player.predicting && !wasPredicting;
    wasPredicting = player.predicting;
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
    /**
     * @param {WordView | null} word
     * @param {Mode} mode
     * @param {WordPlace} place
     */
    show(word, mode, { step, predict, present }) {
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
      const opening = { step: step ?? (predict ? 0 : length), predict, present };
      player.load(scene, opening, { quiet: true });
      wasPredicting = player.predicting;
    },
  };
}
