// The corpus's words at one step of training, with the pair that merges next marked.

import { h, number } from "../../lib/dom.js";
import { corpusWord, symbolChip } from "./chips.js";

// For a corpus that is too large to show whole:
const MOST_EXCERPTS = 30;
const LONGEST_EXCERPT = 14;
const LEAD_IN = 4;

/** Each excerpt is a word and a range of its units. */
function* excerptsWithPair(run, replay) {
  for (const word of run.words) {
    const [tokens] = word;
    let end = 0;
    for (const place of replay.pairPlaces(tokens)) {
      if (place < end) continue;
      const latest = replay.width(tokens) - LONGEST_EXCERPT;
      const start = Math.max(end, Math.min(place - LEAD_IN, latest));
      end = start + LONGEST_EXCERPT;
      yield [word, start, end];
    }
  }
}

/** @returns {[string, any[]]} a heading, and the excerpts */
function chooseExcerpts(run, replay, marking) {
  if (run.whole) return ["Words", run.words.map((word) => [word, 0, Infinity])];
  const among = run.distinctWords > 1 ? `, of ${number(run.distinctWords)} distinct words` : "";
  if (!marking) {
    const frequent = run.words.slice(0, MOST_EXCERPTS);
    return [`Frequent words${among}`, frequent.map((word) => [word, 0, LONGEST_EXCERPT])];
  }
  const excerpts = [];
  for (const excerpt of excerptsWithPair(run, replay)) {
    if (excerpts.push(excerpt) === MOST_EXCERPTS) break;
  }
  return [`Examples of the pair${among}`, excerpts];
}

/** A heading, and an element for each word. Unless `marking`, nothing gives the next merge away. */
export function wordsAt(run, replay, marking) {
  const tokenAt = (index) => run.tokens[index];

  function unit(index) {
    if (index !== replay.next) return symbolChip(tokenAt(index));
    const pair = replay.partsOf(index).map(tokenAt).map(symbolChip);
    return marking ? h("mark", { class: "tt-pair" }, pair) : pair;
  }

  const [heading, excerpts] = chooseExcerpts(run, replay, marking);
  const elements = excerpts.map(([[tokens, occurrences, cutBefore, cutAfter], start, end]) => {
    const content = [
      (cutBefore || start > 0) && "…",
      replay.slice(tokens, start, end).map(unit),
      (cutAfter || end < replay.width(tokens)) && "…",
    ];
    return corpusWord(tokens.map(tokenAt), content, occurrences);
  });
  return { heading, elements };
}
