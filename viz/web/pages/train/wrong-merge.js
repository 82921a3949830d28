// The step at which a student's merges go wrong: their pair, the right one, and where each occurs.
// Data: `viz/render/train/review.py`.

/** @import { PairInWords, WordWithPair, WrongMerge } from "../../contract/render/train/review.js" */
/** @import { Row } from "./bars.js" */

import { h, number } from "../../lib/dom.js";
import { chipLine, corpusWord, said, symbolChip, times } from "./chips.js";

const MOST_BARS = 8;

export function wrongMergeCaption(/** @type {WrongMerge} */ { theirs, expected }) {
  const howOften = theirs.occurrences ? `occurs ${times(theirs.occurrences)}` : "is in no word";
  const yours = ["You merged ", said(theirs.tokens), `, which ${howOften}. `];
  if (!expected) return [yours, "Every word is already a single token."];
  const why =
    expected.occurrences === theirs.occurrences
      ? "is as frequent, and the tie rule takes it"
      : `occurs ${times(expected.occurrences)}`;
  return [yours, said(expected.tokens), ` ${why}.`];
}

function wordView(/** @type {WordWithPair} */ { symbols, pairAt, ...word }) {
  const units = symbols.map((symbol, at) => {
    if (pairAt.includes(at - 1)) return null;
    if (!pairAt.includes(at)) return symbolChip(symbol);
    return h("mark", { class: "tt-pair" }, symbols.slice(at, at + 2).map(symbolChip));
  });
  const content = [word.cutBefore && "…", units, word.cutAfter && "…"];
  return corpusWord(symbols, content, `+${number(word.occurrences)}`);
}

/**
 * @param {string} name
 * @param {PairInWords} pair
 */
function pairView(name, { tokens, occurrences, words, elsewhere }) {
  return h(
    "section",
    { class: "tt-pair-words", "aria-label": name },
    h("h3", {}, `${name}:`, chipLine(tokens), times(occurrences)),
    words.map(wordView),
    elsewhere > 0 && h("small", {}, `+${number(elsewhere)} in other words`),
  );
}

/** The words that make up each pair's count. */
export function wrongMergeWords(/** @type {WrongMerge} */ { theirs, expected }) {
  return [pairView("Yours", theirs), expected && pairView("Expected", expected)];
}

/**
 * The step's bars with the student's pair marked, or added if it is not among them.
 * @param {Row[]} rows
 * @param {WrongMerge} wrong
 * @returns {Row[]}
 */
export function withTheirPair(rows, { theirs: { tokens, occurrences }, expected }) {
  const at = rows.findIndex((row) =>
    row.tokens.every((token, side) => token.id === tokens[side].id),
  );
  const share = occurrences / (expected?.occurrences ?? 1);
  /** @type {Row} */
  const theirs = { tokens, share, value: number(occurrences), tag: "yours" };
  if (at >= 0) return rows.with(at, theirs);
  return [...rows.slice(0, MOST_BARS - 1), { ...theirs, afterGap: rows.length > 0 }];
}
