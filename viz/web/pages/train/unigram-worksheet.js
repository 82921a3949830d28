// One step of Unigram's training on the corpus on screen, to do by hand.

/** @import { Sentence, TrainToken } from "../../contract/render/train/tokens.js" */
/** @import { UnigramRun } from "../../contract/render/train/unigram.js" */
/** @import { Worksheet } from "../../player/worksheet.js" */

import { h, number } from "../../lib/dom.js";
import { worksheetTable } from "../../player/worksheet.js";
import { tokenText } from "../../tokens/tokens.js";
import { bestPaths } from "./best-paths.js";
import { lossText } from "./unigram-captions.js";
import { codes, joined, sentenceQuestions, wordList } from "./worksheet-parts.js";

const MOST_WORDS = 6;
const MOST_EQUAL_PATHS = 4;

const RULE =
  "A piece's probability is its count over the total. A path cuts a word into pieces, and its probability is the product of theirs. A word's loss is minus the natural logarithm of its best path's probability.";
const CUTTING = "with the pieces above. A character that is no piece is unknown";

/**
 * @param {UnigramRun} run
 * @param {number} step
 * @param {Sentence | null | undefined} sentence
 * @returns {Worksheet}
 */
export function unigramWorksheet(run, step, sentence) {
  const { paths, pieces, total, loss, costs, cheapest } = run.steps[step];
  const tokenAt = (/** @type {number} */ index) => run.tokens[index];
  const counts = new Map(pieces.map(({ piece, count }) => [tokenAt(piece).text, count]));
  const scores = new Map([...counts].map(([text, count]) => [text, Math.log(count / total)]));

  function wordOf(/** @type {number[]} */ path) {
    return h("code", {}, path.map((piece) => tokenText(tokenAt(piece))).join(""));
  }

  /** A best path, and the others that are as probable. */
  function withEqualPaths(/** @type {TrainToken[]} */ tokens) {
    const texts = tokens.map(({ text }) => text);
    // Every path has the same unknown tokens, so their score decides nothing.
    const unknown = tokens.filter(({ kind }) => kind).map(({ text }) => text);
    const all = new Map([...scores, ...new Map(unknown.map((text) => [text, 0]))]);
    const others = bestPaths(texts.join(""), all, MOST_EQUAL_PATHS + 1)
      .filter((path) => JSON.stringify(path) !== JSON.stringify(texts))
      .map((path) => codes(path.map((text) => ({ text, hue: null }))));
    const listed = joined([codes(tokens), ...others.slice(0, MOST_EQUAL_PATHS - 1)], " or ");
    return [listed, others.length >= MOST_EQUAL_PATHS && " or any other path as probable"];
  }

  const pathQuestions = paths.slice(0, MOST_WORDS).map((path) => {
    const tokens = path.pieces.map(tokenAt);
    const product = tokens.map(({ text }) => `${counts.get(text)}/${total}`).join(" × ");
    return {
      prompt: ["Find a best path for ", wordOf(path.pieces), ", and its loss."],
      answer: [withEqualPaths(tokens), `: −ln(${product}) = ${path.loss.toFixed(2)}`],
    };
  });
  const dearest = costs[costs.length - 1];
  const corpusQuestions = [
    {
      prompt: "What is the corpus's loss, with each word taken as often as it occurs?",
      answer: lossText(loss),
    },
    {
      prompt: [
        "How much does the loss rise without ",
        codes([tokenAt(dearest.piece)]),
        "? The other probabilities stay as they are.",
      ],
      answer: lossText(dearest.cost),
      lines: 2,
    },
    {
      prompt: "Name a piece that costs least to remove. Single characters always stay.",
      answer: [codes(cheapest.map(tokenAt), " or "), `: it adds ${lossText(costs[0].cost)}.`],
    },
  ];
  const rows = paths.map((path) => [wordOf(path.pieces), number(path.occurrences)]);
  const listed = pieces.map(({ piece, count }) => [codes([tokenAt(piece)]), ` ${count}`]);
  return {
    title: "Training Unigram by hand",
    intro: [
      h("p", {}, RULE),
      worksheetTable(["Word", "Count"], rows),
      h("p", {}, `The pieces and their counts, which total ${number(total)}:`),
      h("p", {}, wordList(listed)),
    ],
    questions: [
      ...pathQuestions,
      ...corpusQuestions,
      ...sentenceQuestions(sentence, step, CUTTING, withEqualPaths),
    ],
  };
}
