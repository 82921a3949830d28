// What the worksheets of all three models are written with.

/** @import { Sentence, TrainToken } from "../../contract/render/train/tokens.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Question } from "../../player/worksheet.js" */

import { h } from "../../lib/dom.js";
import { tokenText } from "../../tokens/tokens.js";
import { sentenceAt } from "./replay.js";

/** @type {(parts: Child[], between: string) => Child} */
export const joined = (parts, between) => parts.map((part, index) => [index > 0 && between, part]);

export function codes(/** @type {TrainToken[]} */ tokens, between = " ") {
  return joined(
    tokens.map((token) => h("code", {}, tokenText(token))),
    between,
  );
}

/** Words side by side, each on one line where it fits. */
export function wordList(/** @type {Child[]} */ words) {
  return words.map((word) => h("span", { class: "word" }, word));
}

/**
 * There is no question for an empty or refused sentence.
 * @param {Sentence | null | undefined} sentence
 * @param {number} step
 * @param {string} how a word is cut
 * @param {(tokens: TrainToken[]) => Child} answerFor a word
 * @returns {Question[]}
 */
export function sentenceQuestions(sentence, step, how, answerFor) {
  if (!sentence?.words.length) return [];
  const prompt = ["Cut ", h("code", {}, sentence.text), ` into tokens, ${how}.`];
  return [{ prompt, answer: wordList(sentenceAt(sentence, step).map(answerFor)), lines: 2 }];
}
