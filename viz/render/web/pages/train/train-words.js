// The corpus's words at one step of training, with the pair that merges next marked.

import { h, number } from "../../lib/dom.js";
import { direction } from "../../lib/text.js";
import { chip } from "../../tokens/tokens.js";

// For a corpus that is too large to show whole:
const MOST_EXCERPTS = 30;
const LONGEST_EXCERPT = 14;
const LEAD_IN = 4;

/** A token in the colour that it has all over the page. Base symbols are grey. */
export function tokenChip(run, id) {
  const isLearned = id >= run.tokens.length - run.tied.length;
  return chip(run.tokens[id], { hue: isLearned ? id : null });
}

/** What some tokens say, for telling its direction. The unknown token's name is no part of it. */
export function textOf(run, ids) {
  return ids.map((id) => (run.tokens[id].kind ? "" : run.tokens[id].text)).join("");
}

/** Each excerpt is a word and a range of its units. */
function* excerptsWithPair(run, replay) {
  for (const word of run.words) {
    const [ids] = word;
    let end = 0;
    for (const place of replay.pairPlaces(ids)) {
      if (place < end) continue;
      const start = Math.max(end, Math.min(place - LEAD_IN, replay.width(ids) - LONGEST_EXCERPT));
      end = start + LONGEST_EXCERPT;
      yield [word, start, end];
    }
  }
}

function chooseExcerpts(run, replay, marking) {
  if (run.whole) return ["Words", run.words.map((word) => [word, 0, Infinity])];
  const among = run.distinctWords > 1 ? `, of ${number(run.distinctWords)} distinct words` : "";
  if (!marking)
    return [
      `Frequent words${among}`,
      run.words.slice(0, MOST_EXCERPTS).map((word) => [word, 0, LONGEST_EXCERPT]),
    ];
  const excerpts = [];
  for (const excerpt of excerptsWithPair(run, replay)) {
    if (excerpts.push(excerpt) === MOST_EXCERPTS) break;
  }
  return [`Examples of the pair${among}`, excerpts];
}

/** A heading, and an element for each word. Unless `marking`, nothing gives the next merge away. */
export function wordsAt(run, replay, marking) {
  function symbol(id) {
    const element = tokenChip(run, id);
    element.dataset.symbol = run.tokens[id].spelling;
    return element;
  }

  function unit(id) {
    if (id !== replay.nextId) return symbol(id);
    const pair = replay.partsOf(id).map(symbol);
    return marking ? h("mark", { class: "tt-pair" }, pair) : pair;
  }

  const [heading, excerpts] = chooseExcerpts(run, replay, marking);
  const elements = excerpts.map(([[ids, occurrences, cutBefore, cutAfter], start, end]) => {
    const units = replay.slice(ids, start, end);
    return h(
      "div",
      { class: "tt-corpus-word", dir: direction(textOf(run, ids)) },
      (cutBefore || start > 0) && "…",
      units.map(unit),
      (cutAfter || end < replay.width(ids)) && "…",
      h("span", { class: "tt-times", dir: "ltr" }, `×${number(occurrences)}`),
    );
  });
  return { heading, elements };
}
