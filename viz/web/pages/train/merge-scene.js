// The player's scene for training BPE or WordPiece. Data: `viz/render/train/merges.py`.

import { count, h, number, setChildren } from "../../lib/dom.js";
import { chipLine, said } from "./chips.js";
import { mergeCaption, mergeQuestion } from "./merge-captions.js";
import { createPanels } from "./panels.js";
import { createPlot } from "./plot.js";
import { replayAt } from "./replay.js";
import { isTied, scoreText, shareOf, workingText } from "./scores.js";
import { wordsAt } from "./words.js";
import { mergeWorksheet } from "./worksheets.js";

const RECENT_TOKENS = 3;
const NONE_LEARNED = "Each merge adds a token.";

/** `sentence()` gives the test sentence as it is now, for the worksheet. */
export function mergeScene(run, sentence) {
  const length = run.tied.length;
  const isScored = run.model === "wordpiece";
  const pairOf = ([left, right]) => [run.tokens[left], run.tokens[right]];
  const start = replayAt(run, 0);
  const symbols = run.whole ? run.words.flatMap(([word]) => start.symbols(word)).length : Infinity;
  const panels = createPanels(run.model, createPlot("Symbols", run.lengths, "merge"), symbols);

  function drawBars(step) {
    const top = run.bars[step];
    const tagOf = (bar) => {
      if (step === length) return "";
      if (bar === top[0]) return "next";
      return isTied(bar, top[0]) ? "tied" : "";
    };
    const rows = top.map((bar) => ({
      tokens: pairOf(bar),
      share: shareOf(bar, top[0]),
      value: scoreText(bar),
      working: isScored ? workingText(bar) : "",
      tag: tagOf(bar),
    }));
    panels.bars.draw(rows, "No pair is left.");
    const unseen = run.tied[step] - top.length;
    const heading = isScored ? "Pair scores" : "Pair counts";
    return unseen > 0 ? `${heading} (${number(unseen)} more tied)` : heading;
  }

  function ask(step, quiz) {
    const [winner] = run.bars[step];
    const verdictOf = (bar) => {
      if (bar === winner) return "right";
      return isTied(bar, winner) ? "tie" : "wrong";
    };
    panels.bars.ask(
      run.bars[step].map((bar) => ({
        tokens: pairOf(bar),
        hint: isScored && workingText(bar, "?"),
        pick: () => quiz.answer(verdictOf(bar), bar),
      })),
    );
    return "Pick a pair";
  }

  function drawWords(replay, marking) {
    const { heading, elements } = wordsAt(run, replay, marking);
    const { words } = panels;
    setChildren(words, elements);
    /** @type {HTMLElement} */
    const first = words.querySelector(".tt-pair");
    words.scrollTop = first ? first.offsetTop - words.clientHeight + 2 * first.offsetHeight : 0;
    return heading;
  }

  function drawEntries(step, marking) {
    const entry = (index) =>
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

  // Only a corpus that is shown whole can be counted by hand.
  const byHand = run.whole && length > 0;
  return {
    length,
    panels,
    below: panels.element,
    asks: byHand ? (step) => step < length : undefined,
    worksheet: byHand ? () => mergeWorksheet(run, sentence()) : undefined,
    draw(step, quiz) {
      const marking = step < length && !quiz.asking;
      panels.plot.draw(step);
      panels.name({
        words: drawWords(replayAt(run, step), marking),
        bars: quiz.asking ? ask(step, quiz) : drawBars(step),
        entries: drawEntries(step, marking),
        plot: `Corpus length: ${count(run.lengths[step], "symbol")}`,
      });
      return quiz.asking ? mergeQuestion(run) : mergeCaption(run, step, quiz.picked);
    },
  };
}
