// The player's scene for training BPE or WordPiece. Data: `viz/render/train/merges.py`.

/** @import { Bar, MergeRun } from "../../contract/render/train/merges.js" */
/** @import { Verdict, WrongMerge } from "../../contract/render/train/review.js" */
/** @import { Sentence } from "../../contract/render/train/tokens.js" */
/** @import { SceneCode } from "../../player/code-panel.js" */
/** @import { Quiz } from "../../player/player.js" */
/** @import { Row } from "./bars.js" */
/** @import { TrainScene } from "./steps.js" */

import { count, h, number, reveal, setChildren } from "../../lib/dom.js";
import { chipLine, said } from "./chips.js";
import { mergeCaption, mergeQuestion } from "./merge-captions.js";
import { mergeWorksheet } from "./merge-worksheet.js";
import { createPanels } from "./panels.js";
import { createPlot } from "./plot.js";
import { replayAt } from "./replay.js";
import { isTied, scoreText, shareOf, workingText } from "./scores.js";
import { wordsAt } from "./words.js";
import { withTheirPair, wrongMergeCaption, wrongMergeWords } from "./wrong-merge.js";

const RECENT_TOKENS = 3;
const NONE_LEARNED = "Each merge adds a token.";
const REVIEW_ENDS = "This is how the words stand after the expected merge. The review stops here.";

/**
 * @param {MergeRun} run
 * @param {() => Sentence | null | undefined} sentence the test sentence as it is now
 * @param {Verdict | null} [review] if these are a student's merges
 * @returns {TrainScene}
 */
export function mergeScene(run, sentence, review) {
  const length = run.tied.length;
  const isScored = run.model === "wordpiece";
  const pairOf = (/** @type {Bar} */ [left, right]) => [run.tokens[left], run.tokens[right]];
  const start = replayAt(run, 0);
  const symbols = run.whole ? run.words.flatMap(([word]) => start.symbols(word)).length : Infinity;
  const plot = createPlot("Symbols", run.lengths, "merge");
  const panels = createPanels(run.model, plot, { symbols, isWhole: run.whole });
  panels.element.toggleAttribute("data-review", Boolean(review));

  /**
   * @param {number} step
   * @param {WrongMerge | null} wrong
   */
  function drawBars(step, wrong) {
    const top = run.bars[step];
    /** @type {(bar: Bar) => Row["tag"]} */
    const tagOf = (bar) => {
      if (step === length) return undefined;
      if (bar === top[0]) return wrong ? "expected" : "next";
      return isTied(bar, top[0]) ? "tied" : undefined;
    };
    const rows = top.map((bar) => ({
      tokens: pairOf(bar),
      share: shareOf(bar, top[0]),
      value: scoreText(bar),
      working: isScored ? workingText(bar) : "",
      tag: tagOf(bar),
    }));
    panels.bars.draw(wrong ? withTheirPair(rows, wrong) : rows, "No pair is left.");
    const unseen = run.tied[step] - top.length;
    const heading = isScored ? "Pair scores" : "Pair counts";
    return unseen > 0 ? `${heading} (${number(run.tied[step])} are tied)` : heading;
  }

  /**
   * @param {number} step
   * @param {Quiz<number>} quiz
   */
  function ask(step, quiz) {
    const [winner] = run.bars[step];
    const verdictOf = (/** @type {Bar} */ bar) => {
      if (bar === winner) return "right";
      return isTied(bar, winner) ? "tie" : "wrong";
    };
    panels.bars.ask(
      run.bars[step].map((bar, place) => ({
        tokens: pairOf(bar),
        hint: isScored ? workingText(bar, "?") : "",
        pick: () => quiz.answer(verdictOf(bar), place),
      })),
    );
    return "Pick a pair";
  }

  /**
   * @param {number} step
   * @param {boolean} marking
   */
  function drawWords(step, marking) {
    const { heading, elements } = wordsAt(run, replayAt(run, step), marking);
    const { words } = panels;
    setChildren(words, elements);
    words.scrollTop = 0;
    reveal(words, words.querySelector(".tt-pair"));
    return heading;
  }

  function drawWrongMerge(/** @type {WrongMerge} */ wrong) {
    setChildren(panels.words, wrongMergeWords(wrong));
    panels.words.scrollTop = 0;
    return "What each word adds to the two counts";
  }

  /**
   * @param {number} step
   * @param {boolean} marking
   */
  function drawEntries(step, marking) {
    const entry = (/** @type {number} */ index) =>
      h(
        "div",
        { class: index === step ? "tt-entry tt-coming" : "tt-entry" },
        h("small", {}, `id ${run.tokens[index].id}`),
        chipLine([run.tokens[index]]),
        h("small", {}, index === step ? "comes next" : ["from ", said(pairOf(run.bars[index][0]))]),
      );
    const newest = marking ? step : step - 1;
    const amount = newest - Math.max(0, step - RECENT_TOKENS) + 1;
    const entries = Array.from({ length: amount }, (_, age) => entry(newest - age));
    setChildren(panels.entries, amount ? entries : h("p", { class: "tt-muted" }, NONE_LEARNED));
    return `Vocabulary: ${number(run.startSize)} + ${number(step)} learned`;
  }

  /** @type {SceneCode} */
  const code = {
    listing: "train_bpe",
    markAt(step, asking) {
      if (step === length) return "done";
      return asking ? "count" : "merge";
    },
  };
  // Only a corpus that is shown whole can be counted by hand.
  const byHand = run.whole && length > 0 && !review;
  return {
    length,
    panels,
    below: panels.element,
    asks: byHand ? (step) => step < length : undefined,
    worksheet: byHand ? () => mergeWorksheet(run, sentence()) : undefined,
    code: isScored ? undefined : code,
    draw(step, quiz) {
      const marking = step < length && !quiz.asking;
      const wrong = review?.wrong?.step === step ? review.wrong : null;
      plot.draw(step);
      panels.name({
        words: wrong ? drawWrongMerge(wrong) : drawWords(step, marking),
        bars: quiz.asking ? ask(step, quiz) : drawBars(step, wrong),
        entries: drawEntries(step, marking),
        plot: `Corpus length: ${count(run.lengths[step], "symbol")}`,
      });
      if (wrong) return wrongMergeCaption(wrong);
      if (review?.wrong && step === length) return REVIEW_ENDS;
      if (quiz.asking) return mergeQuestion(run);
      const picked = quiz.picked === undefined ? undefined : run.bars[step][quiz.picked];
      return mergeCaption(run, step, picked);
    },
  };
}
