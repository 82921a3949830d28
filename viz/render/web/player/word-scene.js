// The player's scene for one word or for many: their symbols above, a figure of the active one below.
//
// A reel acts out one word's script. It has a `length`, and for each step from 0 to that length:
// `symbols(step)`, `explain(step, rivals)`, `figure(step, options)` and, for BPE, `rankAt(step)`.

import { count, h, number, reveal, setChildren } from "../lib/dom.js";
import { direction, visible } from "../lib/text.js";
import { linked, tokenLabel } from "../tokens/tokens.js";
import { symbolsReel } from "./symbols-reel.js";
import { unigramReel } from "./unigram-reel.js";
import { wordPieceReel } from "./wordpiece-reel.js";

const REELS = { symbols: symbolsReel, wordpiece: wordPieceReel, unigram: unigramReel };
// A word with more symbols shows only those round the action.
const MOST_SYMBOLS = 120;
const SECTION_WORDS = 12;
const SETTLE_MS = 150;

export function reelFor(script) {
  return REELS[script.type](script);
}

/**
 * The word that moves at each step. Words never affect each other, so merges can be shown across the
 * whole text as in one word: lowest rank first, then leftmost. Other steps go from left to right.
 */
function interleave(reels) {
  const moves = reels.flatMap((reel, word) => {
    // A merge that an earlier one made possible cannot come before it, whatever its own rank.
    let turn = -1;
    return Array.from({ length: reel.length }, (_, step) => {
      turn = Math.max(turn, reel.rankAt?.(step) ?? -1);
      return { word, turn };
    });
  });
  return moves.sort((a, b) => a.turn - b.turn).map((move) => move.word);
}

function symbolElement({ token, active, fresh, waiting, caption }, mode) {
  const looks = {
    "tt-active": active,
    "tt-fresh": fresh,
    "tt-waiting": waiting,
    "tt-unknown": token.kind === "unknown",
  };
  const look = Object.keys(looks)
    .filter((name) => looks[name])
    .join(" ");
  const symbol = h(
    "bdi",
    { class: `tt-symbol ${look}`, "data-symbol": token.spelling },
    tokenLabel(token, mode),
  );
  return caption
    ? h("span", { class: "tt-captioned" }, h("span", {}, visible(caption)), symbol)
    : symbol;
}

function jointElement({ rank, wins }, pick) {
  if (rank === undefined) return null;
  if (rank === null)
    return h("span", { class: "tt-joint", title: "No merge for this pair" }, h("span", {}, "–"));
  const label = h("span", {}, String(rank));
  if (pick)
    return h(
      "button",
      {
        type: "button",
        class: "tt-joint tt-ranked",
        "aria-label": `Pair of rank ${rank}`,
        onclick: pick,
      },
      label,
    );
  return h("span", { class: wins ? "tt-joint tt-ranked tt-wins" : "tt-joint tt-ranked" }, label);
}

/** Many words go in sections, which the browser skips while they are out of view. */
function inSections(blocks) {
  if (blocks.length <= 3 * SECTION_WORDS) return blocks;
  const sections = Map.groupBy(blocks, (_, index) => Math.floor(index / SECTION_WORDS));
  return [...sections.values()].map((section) => h("div", { class: "tt-section" }, section));
}

/** `words` each have a `script`, and may have a `span` and a `sequence`. `mode` is a token mode. */
export function wordScene(words, mode = "text") {
  const reels = words.map((word) => reelFor(word.script));
  const moves = interleave(reels);
  const blocks = words.map((word) =>
    linked(h("div", { class: "tt-word", dir: direction(word.script.text) }), word),
  );
  const look = words.length > 1 ? "tt-strip tt-many" : "tt-strip";
  const above = h(
    "div",
    { class: look, role: "group", "aria-label": "Symbols", tabindex: 0 },
    inSections(blocks),
  );
  const below = h("div");
  const steps = words.map(() => 0); // how far each word has got
  const drawn = words.map(() => null);
  let position = 0;
  let settling = null;

  function drawWord(word, isActive, quiz) {
    const key = `${steps[word]} ${isActive} ${quiz.asking}`;
    if (drawn[word]?.key === key) return;
    const all = reels[word].symbols(steps[word]);
    const centre = Math.max(
      0,
      all.findIndex((symbol) => symbol.active),
    );
    const first = Math.max(0, Math.min(centre - MOST_SYMBOLS / 2, all.length - MOST_SYMBOLS));
    const shown = all.slice(first, first + MOST_SYMBOLS);
    const more = (amount) =>
      amount > 0 && h("span", { class: "tt-muted tt-small" }, ` … ${number(amount)} more … `);
    const quiet = { active: false, wins: false, fresh: false };
    const elements = shown.map((symbol) => {
      const seen = isActive && !quiz.asking ? symbol : { ...symbol, ...quiet };
      const pick = quiz.asking && (() => quiz.answer(isActive && symbol.wins));
      return [symbolElement(seen, mode), jointElement(seen, pick)];
    });
    setChildren(blocks[word], more(first), elements, more(all.length - first - shown.length));
    if (words.length === 1) above.style.setProperty("--symbols", shown.length || 1);
    drawn[word] = {
      key,
      size: all.length,
      ranks: all.map((symbol) => symbol.rank).filter(Number.isInteger),
    };
  }

  /** When steps come faster than the eye could follow, the strip holds still until they stop. */
  function follow(block) {
    const scroll = () => reveal(above, block.querySelector(".tt-active") ?? block);
    if (settling === null) scroll();
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = null;
      scroll();
    }, SETTLE_MS);
  }

  function seek(step) {
    while (position < step) steps[moves[position++]]++;
    while (position > step) steps[moves[--position]]--;
  }

  function isMerge(step) {
    seek(step);
    return step < moves.length && reels[moves[step]].rankAt(steps[moves[step]]) !== undefined;
  }

  const activeAt = (step) => moves[step] ?? moves.at(-1) ?? 0;
  const merges = words.some((word) => word.script.ranks);

  return {
    length: moves.length,
    above,
    below,
    asks: merges ? isMerge : undefined,
    hasTree: () => Boolean(words[activeAt(position)].script.ranks),
    /** The figure that is on show, in full, for saving. */
    wholeFigure: () =>
      reels[activeAt(position)].figure(steps[activeAt(position)], { mode, whole: true }),
    draw(step, quiz) {
      seek(step);
      const active = activeAt(step);
      words.forEach((_, word) => drawWord(word, word === active, quiz));
      setChildren(below, reels[active].figure(steps[active], { mode, hint: !quiz.asking }));
      if (quiz.asking) return "Which pair merges next? Pick its rank.";
      if (words.length > 1 || drawn[active].size > 12) follow(blocks[active]);
      if (words.length === 1 || step < moves.length)
        return reels[active].explain(
          steps[active],
          drawn.flatMap((each) => each.ranks),
        );
      const tokens = count(
        drawn.reduce((sum, each) => sum + each.size, 0),
        "token",
      );
      return merges
        ? `Merging stops: no pair inside a word is in the merge list. The words are ${tokens}.`
        : `Every word is done: ${tokens}.`;
    },
  };
}
