// The first merges of BPE or WordPiece on the corpus on screen, to do by hand.

/** @import { Bar, MergeRun } from "../../contract/render/train/merges.js" */
/** @import { Sentence } from "../../contract/render/train/tokens.js" */
/** @import { Worksheet } from "../../player/worksheet.js" */

import { h, number } from "../../lib/dom.js";
import { worksheetTable } from "../../player/worksheet.js";
import { replayAt } from "./replay.js";
import { isTied, scoreText, workingText } from "./scores.js";
import { codes, joined, sentenceQuestions, wordList } from "./worksheet-parts.js";

const MOST_MERGES = 4;

const RULES = {
  bpe: "Count each pair of neighbouring symbols, as often as its word occurs, and merge the most frequent pair wherever it stands.",
  wordpiece:
    "## marks a symbol that does not start its word. A pair's score is its count, divided by the product of its two symbols' counts. Merge the pair with the highest score wherever it stands.",
};
const TIES = {
  first: "Of pairs that tie, take the one that is met first, reading the words in order.",
  greatest:
    "Of pairs that tie, take the one that sorts last by the bytes of its left symbol, and then of its right.",
  lowest_ids:
    "Of pairs that tie, take the one whose left symbol has the lowest id, and then whose right symbol has. Each new token gets the next id.",
};
const CUTTING = {
  bpe: "applying those merges in order. A symbol that the vocabulary lacks is unknown",
  wordpiece:
    "taking the longest known piece from the front of each word. If none fits, the whole word is unknown",
};

/**
 * @param {MergeRun} run
 * @param {Sentence | null | undefined} sentence
 * @returns {Worksheet}
 */
export function mergeWorksheet(run, sentence) {
  const isBpe = run.model === "bpe";
  const tokenAt = (/** @type {number} */ index) => run.tokens[index];
  const pairOf = (/** @type {Bar} */ [left, right]) => codes([left, right].map(tokenAt), " + ");

  function symbolsAt(/** @type {number} */ step) {
    const replay = replayAt(run, step);
    return run.words.map(([word]) => replay.symbols(word).map(tokenAt));
  }

  function otherAnswers(/** @type {number} */ step) {
    const [winner, ...rest] = run.bars[step];
    const others = rest.filter((bar) => isTied(bar, winner));
    const unlisted = run.tied[step] - 1 - others.length;
    const more = unlisted > 0 ? ` and ${number(unlisted)} more` : "";
    const listed = joined(others.map(pairOf), ", ");
    return others.length > 0 && [". As good but for the tie rule: ", listed, more];
  }

  /** The ids that the rule `lowest_ids` starts from. */
  function startingIds() {
    const alphabet = [...new Set(symbolsAt(0).flat())].sort((a, b) => (a.id ?? 0) - (b.id ?? 0));
    const entries = alphabet.map((token) => [codes([token]), ` ${token.id}`]);
    return h("p", {}, "The ids at the start: ", wordList(entries));
  }

  const merges = Math.min(MOST_MERGES, run.tied.length);
  const questions = Array.from({ length: merges }, (_, step) => {
    const [winner] = run.bars[step];
    const working = isBpe ? "" : `${workingText(winner)} = `;
    return {
      prompt: `Which pair merges ${step ? "next" : "first"}, and what is its ${isBpe ? "count" : "score"}? Write the words as they stand afterwards.`,
      answer: [
        h("p", {}, pairOf(winner), `: ${working}${scoreText(winner)}`, otherAnswers(step)),
        h("p", {}, wordList(symbolsAt(step + 1).map((word) => codes(word)))),
      ],
      lines: 3,
    };
  });
  const words = symbolsAt(0);
  const rows = run.words.map(([, occurrences], at) => [codes(words[at]), number(occurrences)]);
  return {
    title: `Training ${isBpe ? "BPE" : "WordPiece"} by hand`,
    intro: [
      h("p", {}, `${RULES[run.model]} ${TIES[run.ties ?? "first"]}`),
      run.ties === "lowest_ids" && startingIds(),
      worksheetTable(["Word", "Count"], rows),
    ],
    questions: [
      ...questions,
      ...sentenceQuestions(sentence, merges, CUTTING[run.model], (word) => codes(word)),
    ],
  };
}
