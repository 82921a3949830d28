// The player's scene for training Unigram. Data: `viz/render/train/unigram.py`.

/** @import { Sentence } from "../../contract/render/train/tokens.js" */
/** @import { Cost, PruningView, UnigramRun } from "../../contract/render/train/unigram.js" */
/** @import { Quiz } from "../../player/player.js" */
/** @import { Row } from "./bars.js" */
/** @import { TrainScene } from "./steps.js" */

import { h, number, setChildren } from "../../lib/dom.js";
import { corpusWord, symbolChip, times, tokenChip } from "./chips.js";
import { createPanels } from "./panels.js";
import { createPlot } from "./plot.js";
import { lossText, UNIGRAM_QUESTION, unigramCaption } from "./unigram-captions.js";
import { unigramWorksheet } from "./unigram-worksheet.js";

const DEAREST_SHOWN = 3;

/**
 * @param {UnigramRun} run
 * @param {() => Sentence | null | undefined} sentence the test sentence as it is now
 * @returns {TrainScene}
 */
export function unigramScene(run, sentence) {
  const length = run.steps.length - 1;
  const tokenAt = (/** @type {number} */ index) => run.tokens[index];
  const losses = run.steps.map(({ loss }) => loss);
  const startPieces = run.steps[0].paths.flatMap(({ pieces }) => pieces.map(tokenAt));
  const symbols = startPieces.reduce((sum, token) => sum + token.text.length, 0);
  const isWhole = run.steps[0].paths.length === run.distinctWords;
  const plot = createPlot("Loss", losses, "step");
  const panels = createPanels(run.model, plot, { symbols, isWhole });

  /** A step can be worked by hand if one piece goes, and every word and piece is on screen. */
  function whyNoQuestion(/** @type {number} */ step) {
    const { removed, piecesLeftOut } = run.steps[step];
    if (removed > 1) return `${number(removed)} pieces go at once`;
    if (piecesLeftOut || !isWhole) return "there is too much to count by hand";
    return removed ? undefined : "training is over";
  }

  function drawCosts(/** @type {PruningView} */ { costs, costsLeftOut, removed, tied }) {
    const isTied = (/** @type {Cost} */ { cost }) =>
      removed > 0 && tied > 1 && cost === costs[0].cost;
    /** @type {Row[]} */
    const rows = costs.map((entry, place) => ({
      tokens: [tokenAt(entry.piece)],
      share: entry.cost / (costs[costs.length - 1].cost || 1),
      remark: isTied(entry) ? `occurs ${times(entry.occurrences)}` : "",
      value: `+${lossText(entry.cost)}`,
      tag: entry.goes ? "goes" : isTied(entry) ? "tied" : undefined,
      afterGap: costsLeftOut > 0 && place === costs.length - DEAREST_SHOWN,
    }));
    panels.bars.draw(rows, "Only single characters are left, and they always stay.");
    return costsLeftOut ? "Cost of removing: least and most" : "Cost of removing";
  }

  /**
   * @param {PruningView} pruning
   * @param {Quiz<number>} quiz
   */
  function ask({ costs }, quiz) {
    const verdictOf = (/** @type {Cost} */ entry) => {
      if (entry === costs[0]) return "right";
      return entry.cost === costs[0].cost ? "tie" : "wrong";
    };
    panels.bars.ask(
      costs.map((entry, place) => ({
        tokens: [tokenAt(entry.piece)],
        pick: () => quiz.answer(verdictOf(entry), place),
      })),
    );
    return "Pick a piece";
  }

  function drawPaths(/** @type {PruningView} */ { paths }) {
    const words = paths.map(({ pieces, occurrences, loss }) => {
      const tokens = pieces.map(tokenAt);
      const remark = h("small", {}, `, loss ${loss.toFixed(2)} each`);
      return corpusWord(tokens, tokens.map(symbolChip), [`×${number(occurrences)}`, remark]);
    });
    setChildren(panels.words, words);
    if (isWhole) return "Each word's best path";
    return `Best paths of ${paths.length} of the ${number(run.distinctWords)} words`;
  }

  function drawPieces(/** @type {PruningView} */ { pieces, piecesLeftOut, total }) {
    const entries = pieces.map(({ piece, count }) =>
      h("span", { class: "tt-piece" }, tokenChip(tokenAt(piece)), h("small", {}, number(count))),
    );
    const more = piecesLeftOut > 0 && h("small", {}, `and ${number(piecesLeftOut)} more`);
    setChildren(panels.entries, entries, more);
    return `Pieces: counts out of ${number(total)}`;
  }

  const asks = (/** @type {number} */ step) => !whyNoQuestion(step);
  const firstByHand = run.steps.findIndex((_, step) => asks(step));
  const byHand = firstByHand >= 0;
  return {
    length,
    panels,
    below: panels.element,
    asks: byHand ? asks : undefined,
    whyNoQuestion,
    worksheet: byHand ? () => unigramWorksheet(run, firstByHand, sentence()) : undefined,
    draw(step, quiz) {
      const now = run.steps[step];
      plot.draw(step);
      panels.name({
        words: drawPaths(now),
        bars: quiz.asking ? ask(now, quiz) : drawCosts(now),
        entries: drawPieces(now),
        plot: `Loss: ${lossText(now.loss)}, at size ${number(now.size)}`,
      });
      if (quiz.asking) return UNIGRAM_QUESTION;
      const picked = quiz.picked === undefined ? undefined : now.costs[quiz.picked];
      return unigramCaption(run, step, picked);
    },
  };
}
