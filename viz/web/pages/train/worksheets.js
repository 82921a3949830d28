// The worksheet for the corpus on screen: the first steps of training, to do by hand.

import { h, number } from "../../lib/dom.js";
import { worksheetTable } from "../../player/worksheet.js";
import { tokenText } from "../../tokens/tokens.js";
import { replayAt, sentenceAt } from "./replay.js";
import { scoreText, workingText } from "./scores.js";
import { lossText } from "./unigram-captions.js";

const MOST_MERGES = 4;
const MOST_PATHS = 6;

const TIES = "Of pairs that tie, take the one that is met first, reading the words in order.";
const RULES = {
  bpe: `Count each pair of neighbouring symbols, as often as its word occurs, and merge the most frequent pair wherever it stands. ${TIES}`,
  wordpiece: `## marks a symbol that does not start its word. A pair's score is its count, divided by the product of its two symbols' counts. Merge the pair with the highest score wherever it stands. ${TIES}`,
  unigram:
    "A piece's probability is its count over the total. A path cuts a word into pieces, and its probability is the product of theirs. A word's loss is minus the natural logarithm of its best path's probability.",
};
const CUTTING = {
  bpe: "applying those merges in order. A symbol that the vocabulary lacks is unknown",
  wordpiece:
    "taking the longest known piece from the front of each word. If none fits, the whole word is unknown",
  unigram: "with the pieces above. A character that is no piece is unknown",
};

const codes = (tokens, between = " ") =>
  tokens.map((token, index) => [index > 0 && between, h("code", {}, tokenText(token))]);

/** Words side by side, each on one line where it fits. */
const wordList = (words) => words.map((word) => h("span", { class: "word" }, word));

/** There is none for an empty or refused sentence. */
function sentenceQuestion(model, sentence, step) {
  if (!sentence.words?.length) return [];
  const words = sentenceAt(sentence, step);
  return {
    prompt: ["Cut ", h("code", {}, sentence.text), ` into tokens, ${CUTTING[model]}.`],
    answer: wordList(words.map((word) => codes(word))),
    lines: 2,
  };
}

export function mergeWorksheet(run, sentence) {
  const tokensOf = (indexes) => indexes.map((index) => run.tokens[index]);
  const wordsAt = (step) => {
    const replay = replayAt(run, step);
    return run.words.map(([word]) => codes(tokensOf(replay.symbols(word))));
  };
  const isBpe = run.model === "bpe";
  const merges = Math.min(MOST_MERGES, run.tied.length);
  const questions = Array.from({ length: merges }, (_, step) => {
    const [winner] = run.bars[step];
    const worth = isBpe ? "count" : "score";
    const working = isBpe ? "" : `${workingText(winner)} = `;
    const ties = run.tied[step] > 1 ? ` (the first of ${run.tied[step]} that tie)` : "";
    return {
      prompt: `Which pair merges ${step ? "next" : "first"}, and what is its ${worth}? Write the words as they stand afterwards.`,
      answer: [
        h(
          "p",
          {},
          codes(tokensOf(winner.slice(0, 2)), " + "),
          `: ${working}${scoreText(winner)}${ties}`,
        ),
        h("p", {}, wordList(wordsAt(step + 1))),
      ],
      lines: 3,
    };
  });
  const rows = wordsAt(0).map((word, index) => [word, number(run.words[index][1])]);
  return {
    title: `Training ${isBpe ? "BPE" : "WordPiece"} by hand`,
    intro: [h("p", {}, RULES[run.model]), worksheetTable(["Word", "Count"], rows)],
    questions: [questions, sentenceQuestion(run.model, sentence, merges)].flat(),
  };
}

export function unigramWorksheet(run, step, sentence) {
  const { paths, pieces, total, loss, costs, tied } = run.steps[step];
  const written = (indexes, between) =>
    codes(
      indexes.map((index) => run.tokens[index]),
      between,
    );
  const wordOf = (indexes) =>
    h(
      "code",
      {},
      indexes.map((index) => tokenText(run.tokens[index])),
    );
  const counts = new Map(pieces);
  const pathQuestions = paths.slice(0, MOST_PATHS).map(([path, , wordLoss]) => {
    const product = path.map((piece) => `${counts.get(piece)}/${total}`).join(" × ");
    return {
      prompt: ["Find a best path for ", wordOf(path), ", and its loss."],
      answer: [
        written(path),
        `, or any path as probable: −ln(${product}) = ${wordLoss.toFixed(2)}`,
      ],
    };
  });
  const [dearest, most] = costs.at(-1);
  const ties = tied > 1 ? `, as do ${tied - 1} more` : "";
  const corpusQuestions = [
    {
      prompt: "What is the corpus's loss, with each word taken as often as it occurs?",
      answer: lossText(loss),
    },
    {
      prompt: [
        "How much does the loss rise without ",
        written([dearest]),
        "? The other probabilities stay as they are.",
      ],
      answer: lossText(most),
      lines: 2,
    },
    {
      prompt: "Name a piece that costs least to remove. Single characters always stay.",
      answer: [written([costs[0][0]]), ` adds ${lossText(costs[0][1])}${ties}.`],
    },
  ];
  const rows = paths.map(([path, occurrences]) => [wordOf(path), number(occurrences)]);
  const listed = wordList(pieces.map(([piece, times]) => [written([piece]), ` ${times}`]));
  return {
    title: "Training Unigram by hand",
    intro: [
      h("p", {}, RULES.unigram),
      worksheetTable(["Word", "Count"], rows),
      h("p", {}, `The pieces and their counts, which total ${number(total)}:`),
      h("p", {}, listed),
    ],
    questions: [pathQuestions, corpusQuestions, sentenceQuestion(run.model, sentence, step)].flat(),
  };
}
