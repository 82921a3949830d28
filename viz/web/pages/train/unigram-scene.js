// The player's scene for training Unigram. Data: `viz/render/train/unigram.py`.

import { h, number, setChildren } from "../../lib/dom.js";
import { corpusWord, symbolChip, tokenChip } from "./chips.js";
import { createPanels } from "./panels.js";
import { createPlot } from "./plot.js";
import { lossText, UNIGRAM_QUESTION, unigramCaption } from "./unigram-captions.js";
import { unigramWorksheet } from "./worksheets.js";

const DEAREST_SHOWN = 3;

/** `sentence()` gives the test sentence as it is now, for the worksheet. */
export function unigramScene(run, sentence) {
  const length = run.steps.length - 1;
  const tokenAt = (index) => run.tokens[index];
  const losses = run.steps.map(({ loss }) => loss);
  const startPieces = run.steps[0].paths.flatMap(([pieces]) => pieces.map(tokenAt));
  const letters = startPieces.reduce((sum, token) => sum + token.text.length, 0);
  const panels = createPanels(run.model, createPlot("Loss", losses, "step"), letters);
  const isWhole = run.steps[0].paths.length === run.distinctWords;
  /** A step can be worked by hand if one piece goes, and every word and piece is on screen. */
  const asks = (step) => isWhole && run.steps[step].removed === 1 && !run.steps[step].piecesLeftOut;

  function drawCosts({ costs, costsLeftOut, removed }) {
    const tagOf = (cost, goes) => {
      if (goes) return "goes";
      return removed && cost === costs[0][1] ? "tied" : "";
    };
    const rows = costs.map(([piece, cost, goes], index) => ({
      tokens: [tokenAt(piece)],
      share: cost / (costs.at(-1)[1] || 1),
      value: `+${lossText(cost)}`,
      tag: tagOf(cost, goes),
      afterGap: costsLeftOut > 0 && index === costs.length - DEAREST_SHOWN,
    }));
    panels.bars.draw(rows, "Only single characters are left, and they always stay.");
    return costsLeftOut ? "Cost of removing: least and most" : "Cost of removing";
  }

  function ask({ costs }, quiz) {
    const verdictOf = (entry) => {
      if (entry === costs[0]) return "right";
      return entry[1] === costs[0][1] ? "tie" : "wrong";
    };
    panels.bars.ask(
      costs.map((entry) => ({
        tokens: [tokenAt(entry[0])],
        pick: () => quiz.answer(verdictOf(entry), entry),
      })),
    );
    return "Pick a piece";
  }

  function drawPaths({ paths }) {
    const words = paths.map(([pieces, occurrences, loss]) => {
      const tokens = pieces.map(tokenAt);
      const remark = h("small", {}, `, loss ${loss.toFixed(2)} each`);
      return corpusWord(tokens, tokens.map(symbolChip), occurrences, remark);
    });
    setChildren(panels.words, words);
    if (isWhole) return "Each word's best path";
    return `Best paths of ${paths.length} of the ${number(run.distinctWords)} words`;
  }

  function drawPieces({ pieces, piecesLeftOut, total }) {
    const entries = pieces.map(([piece, times]) =>
      h("span", { class: "tt-piece" }, tokenChip(tokenAt(piece)), h("small", {}, number(times))),
    );
    const more = piecesLeftOut > 0 && h("small", {}, `and ${number(piecesLeftOut)} more`);
    setChildren(panels.entries, entries, more);
    return `Pieces: counts out of ${number(total)}`;
  }

  const firstByHand = run.steps.findIndex((_, step) => asks(step));
  const byHand = firstByHand >= 0;
  return {
    length,
    panels,
    below: panels.element,
    asks: byHand ? asks : undefined,
    worksheet: byHand ? () => unigramWorksheet(run, firstByHand, sentence()) : undefined,
    draw(step, quiz) {
      const now = run.steps[step];
      panels.plot.draw(step);
      panels.name({
        words: drawPaths(now),
        bars: quiz.asking ? ask(now, quiz) : drawCosts(now),
        entries: drawPieces(now),
        plot: `Loss: ${lossText(now.loss)}, at size ${number(now.size)}`,
      });
      return quiz.asking ? UNIGRAM_QUESTION : unigramCaption(run, step, quiz.picked);
    },
  };
}
