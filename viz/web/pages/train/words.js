// The corpus's words at one step of training, with the pair that merges next marked.

/** @import { Excerpt, MergeRun } from "../../contract/render/train/merges.js" */
/** @import { Replay } from "./replay.js" */

import { h, number } from "../../lib/dom.js";
import { corpusWord, symbolChip } from "./chips.js";

// For a corpus that is too large to show whole:
const MOST_EXCERPTS = 30;
const LONGEST_EXCERPT = 14;
const LEAD_IN = 4;

/** @typedef {{word: Excerpt, start: number, end: number}} Stretch a range of a word's units */

/** @type {(run: MergeRun, replay: Replay) => Generator<Stretch>} */
function* excerptsWithPair(run, replay) {
  for (const word of run.words) {
    const [tokens] = word;
    let end = 0;
    for (const place of replay.pairPlaces(tokens)) {
      if (place < end) continue;
      const latest = replay.width(tokens) - LONGEST_EXCERPT;
      const start = Math.max(end, Math.min(place - LEAD_IN, latest));
      end = start + LONGEST_EXCERPT;
      yield { word, start, end };
    }
  }
}

/** @type {(run: MergeRun, replay: Replay, marking: boolean) => {heading: string, excerpts: Stretch[]}} */
function chooseExcerpts(run, replay, marking) {
  if (run.whole)
    return {
      heading: "Words",
      excerpts: run.words.map((word) => ({ word, start: 0, end: Infinity })),
    };
  const among = run.distinctWords > 1 ? `, of ${number(run.distinctWords)} distinct words` : "";
  if (!marking) {
    const frequent = run.words.slice(0, MOST_EXCERPTS);
    const excerpts = frequent.map((word) => ({ word, start: 0, end: LONGEST_EXCERPT }));
    return { heading: `Frequent words${among}`, excerpts };
  }
  const excerpts = [];
  for (const excerpt of excerptsWithPair(run, replay)) {
    if (excerpts.push(excerpt) === MOST_EXCERPTS) break;
  }
  return { heading: `Examples of the pair${among}`, excerpts };
}

/**
 * A heading, and an element for each word.
 * @param {MergeRun} run
 * @param {Replay} replay
 * @param {boolean} marking without it, nothing gives the next merge away
 */
export function wordsAt(run, replay, marking) {
  const tokenAt = (/** @type {number} */ index) => run.tokens[index];

  function unit(/** @type {number} */ index) {
    if (index !== replay.next) return symbolChip(tokenAt(index));
    const pair = replay.partsOf(index).map(tokenAt).map(symbolChip);
    return marking ? h("mark", { class: "tt-pair" }, pair) : pair;
  }

  const { heading, excerpts } = chooseExcerpts(run, replay, marking);
  const elements = excerpts.map(({ word, start, end }) => {
    const [tokens, occurrences, cutBefore, cutAfter] = word;
    const content = [
      (cutBefore || start > 0) && "…",
      replay.slice(tokens, start, end).map(unit),
      (cutAfter || end < replay.width(tokens)) && "…",
    ];
    return corpusWord(tokens.map(tokenAt), content, `×${number(occurrences)}`);
  });
  return { heading, elements };
}
