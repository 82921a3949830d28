// The player, with the test sentence under it or a review's verdict above it.

/** @import { Verdict } from "../../contract/render/train/review.js" */
/** @import { Sentence, TrainToken } from "../../contract/render/train/tokens.js" */
/** @import { AnyRun } from "../../contract/render/train/whole.js" */
/** @import { LoadCode } from "../../player/code-panel.js" */
/** @import { Place, Scene } from "../../player/player.js" */
/** @import { Panels } from "./panels.js" */

import { button, count, h, setChildren } from "../../lib/dom.js";
import { term } from "../../lib/glossary.js";
import { createPlayer } from "../../player/player.js";
import { saveTokenRows } from "../../tokens/token-svg.js";
import { chipRow, inReadingOrder } from "../../tokens/tokens.js";
import { textOf, tokenChip } from "./chips.js";
import { mergeScene } from "./merge-scene.js";
import { sentenceAt } from "./replay.js";
import { unigramScene } from "./unigram-scene.js";
import { diagnosisView, verdictView } from "./verdict.js";

/**
 * What is picked in Predict is a place in the step's list of candidates.
 * @typedef {Scene<number> & {panels: Panels}} TrainScene
 */
/**
 * @typedef {object} Shown
 * @property {AnyRun} run
 * @property {string[]} [notes]
 * @property {Sentence | null} [sentence]
 * @property {Verdict | null} [review]
 */

const TOO_LARGE = "Predict and the worksheet need a corpus that is small enough to work by hand.";

function aboutModel(/** @type {AnyRun["model"]} */ model) {
  if (model === "bpe") return [term("BPE"), " merges the most frequent pair, again and again."];
  if (model === "wordpiece") {
    return [
      term("WordPiece"),
      " prefers pairs whose parts are seldom apart. This is the textbook's score: Hugging Face's own trainer goes by frequency.",
    ];
  }
  return [
    term("Unigram"),
    " starts from many pieces and removes those that add least to the loss: minus the logarithm of the corpus's probability.",
  ];
}

function sentenceRow(/** @type {TrainToken[][]} */ words) {
  const elements = words.map((tokens) => {
    const texts = tokens.map((token) => textOf([token]));
    return h("span", { class: "tt-tested-word" }, inReadingOrder(tokens.map(tokenChip), texts));
  });
  const lineless = words.map((tokens) => textOf(tokens).replaceAll("\n", ""));
  return chipRow("Tokens of the test sentence", inReadingOrder(elements, lineless));
}

/**
 * @param {object} options
 * @param {Element} options.field shows the test sentence's text
 * @param {(place: Required<Place>) => void} [options.onPlace] hears of the visitor's moves
 * @param {LoadCode} [options.loadCode]
 */
export function createSteps({ field, onPlace, loadCode }) {
  /** @type {Shown | undefined} */
  let shown;
  /** @type {TrainScene} */
  let scene;

  const saveBars = button("Save the bars as SVG", () => scene.panels.saveBars());
  const savePlot = button("Save the plot as SVG", () => scene.panels.plot.save());
  const saveSentence = button("Save the sentence as SVG", () => {
    const label = `After ${count(player.step, "step")}`;
    saveTokenRows("sentence.svg", [{ label, tokens: wordsAt(player.step).flat() }]);
  });
  const player = createPlayer({
    onStep: () => onPlace?.(player.place),
    tools: [saveBars, savePlot, saveSentence],
    loadCode,
  });
  const verdict = h("div", { class: "tt-verdict", role: "status" });
  const diagnosis = h("section", { class: "tt-diagnosis" });
  const middle = h("div", { class: "tt-player-and-diagnosis" }, player.element, diagnosis);
  const tally = h("h2", { class: "tt-heading" });
  const tested = h("div", { class: "tt-tested" });
  const test = h("section", { class: "tt-train-test" }, tally, field, tested);
  const footnote = h("p", { class: "tt-muted tt-small" });

  function wordsAt(/** @type {number} */ step) {
    return shown?.sentence ? sentenceAt(shown.sentence, step) : [];
  }

  function drawSentence(/** @type {number} */ step) {
    const refusal = shown?.sentence?.refusal;
    const words = wordsAt(step);
    const tokens = words.flat().length;
    test.hidden = saveSentence.hidden = !shown?.sentence;
    saveSentence.disabled = !tokens;
    tally.textContent = refusal ? "Test sentence" : `Test sentence: ${count(tokens, "token")}`;
    setChildren(tested, refusal ? h("p", { class: "tt-notice" }, refusal) : sentenceRow(words));
  }

  /** @type {TrainScene["draw"]} */
  function draw(step, quiz) {
    const caption = scene.draw(step, quiz);
    savePlot.hidden = Boolean(shown?.review);
    saveBars.disabled = !scene.panels.bars.canSave;
    drawSentence(step);
    return caption;
  }

  function makeScene(/** @type {Shown} */ { run, review, notes = [] }) {
    const sentence = () => shown?.sentence;
    scene =
      run.model === "unigram" ? unigramScene(run, sentence) : mergeScene(run, sentence, review);
    verdict.hidden = !review;
    diagnosis.hidden = !review?.wrong;
    footnote.hidden = Boolean(review);
    setChildren(verdict, review && verdictView(review));
    setChildren(diagnosis, review?.wrong && diagnosisView(review));
    const remarks = scene.length && !scene.asks ? [...notes, TOO_LARGE] : notes;
    setChildren(footnote, aboutModel(run.model), " ", remarks.join(" "));
  }

  return {
    element: h("div", { class: "tt-train-steps tt-stack" }, verdict, middle, footnote),
    player,
    /**
     * `onPlace` does not hear of this, so a step past the end of a short run is not forgotten.
     * @param {Shown} next
     * @param {Place} place
     */
    show(next, place) {
      const isNew = next.run !== shown?.run;
      shown = next;
      if (isNew) makeScene(next);
      const step = Math.min(place.step ?? next.review?.wrong?.step ?? 0, scene.length);
      if (!isNew && step === player.step) return drawSentence(step);
      const below = h("div", { class: "tt-train-below" }, scene.below, test);
      player.load({ ...scene, below, draw }, { ...place, step }, { quiet: true });
    },
  };
}
