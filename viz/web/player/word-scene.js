// The player's scene for one word or for many: their symbols above, a figure of the active one below.
// Data: `viz/render/scripts.py`.

import { button, count, h, reveal, setChildren } from "../lib/dom.js";
import { directionIn } from "../tokens/reading-order.js";
import { linked, tokenLabel } from "../tokens/tokens.js";
import { whyNoMerge } from "./merge-captions.js";
import { mergeOrder } from "./merge-order.js";
import { mergeSteps } from "./merge-steps.js";
import { symbolRow } from "./symbol-row.js";
import { unigramSteps } from "./unigram-steps.js";
import { wordPieceSteps } from "./wordpiece-steps.js";

/**
 * How one word was built, as read from its script. Steps run from 0 to `ranks.length`.
 * @typedef {object} WordSteps
 * @property {(number | undefined)[]} ranks of each step; only a merge has one
 * @property {(step: number, asking?: boolean) => import("./symbol-row.js").WordSymbol[]} symbols
 * @property {(step: number, context: {rivals: number[], picked: any}) => any} explain
 * @property {(step: number, options: {mode: string, asking: boolean}) => any} figure
 * @property {(step: number) => boolean} [asks]
 * @property {(step: number) => {prompt: string, choices?: any[]}} [question]
 *   a choice has a `token`, a `verdict` and maybe a `note`; with none, the student picks a pair
 * @property {() => import("./worksheet.js").Worksheet} [worksheet]
 */

const READERS = { symbols: mergeSteps, wordpiece: wordPieceSteps, unigram: unigramSteps };
const SECTION_WORDS = 12;
// About how wide a symbol is.
const [EMS_ALONE, EMS_WITH_RANK] = [1.9, 3.6];
const SETTLE_MS = 150;

/** Many words go in sections, which the browser skips while they are out of view. */
function inSections(blocks) {
  if (blocks.length <= 3 * SECTION_WORDS) return blocks;
  const sections = Map.groupBy(blocks, (_, index) => Math.floor(index / SECTION_WORDS));
  return [...sections.values()].map((section) => h("div", { class: "tt-section" }, section));
}

function answerButtons(choices, quiz) {
  const buttons = choices.map(({ token, note, verdict }) =>
    button([h("bdi", {}, tokenLabel(token)), note && h("small", {}, note)], () =>
      quiz.answer(verdict, token),
    ),
  );
  return h("div", { class: "tt-answers", role: "group", "aria-label": "Answers" }, buttons);
}

/** Scrolls a strip to the action. When steps come too fast to follow, it waits until they stop. */
function follower(strip) {
  let settling = null;
  return (block) => {
    const scroll = () => reveal(strip, block.querySelector(".tt-active") ?? block);
    if (settling === null) scroll();
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = null;
      scroll();
    }, SETTLE_MS);
  };
}

/**
 * @param {({script: any} & import("../tokens/tokens.js").Place)[]} words
 * @param {string} mode how tokens are shown
 * @returns {import("./player.js").Scene}
 */
export function wordScene(words, mode = "text") {
  /** @type {WordSteps[]} */
  const built = words.map((word) => READERS[word.script.type](word.script));
  const moves = mergeOrder(built.map((each) => each.ranks));
  const blocks = words.map((word) =>
    linked(h("div", { class: "tt-word", dir: directionIn(mode, word.script.text) }), word),
  );
  const look = words.length > 1 ? "tt-strip tt-many" : "tt-strip";
  const above = h(
    "div",
    { class: look, role: "group", "aria-label": "Symbols", tabindex: 0 },
    inSections(blocks),
  );
  const below = h("div", { class: "tt-word-figure" });
  const follow = follower(above);
  const steps = words.map(() => 0); // how far each word has got
  const drawn = words.map(() => null);
  let position = 0;
  let showAll = false;

  /** Move to a step of the whole scene. Returns the word that acts there. */
  function seek(step) {
    while (position < step) steps[moves[position++]]++;
    while (position > step) steps[moves[--position]]--;
    return moves[step] ?? moves.at(-1) ?? 0;
  }

  /** A pair with the winner's rank loses only by its place in the text. */
  function judge(joint, word) {
    const active = moves[position];
    if (word === active && joint.wins) return "right";
    return joint.rank === built[active].ranks[steps[active]] ? "tie" : "wrong";
  }

  function drawWord(word, isActive, quiz) {
    const key = `${steps[word]} ${isActive} ${quiz.asking} ${showAll}`;
    if (drawn[word]?.key === key) return;
    const symbols = built[word].symbols(steps[word], isActive && quiz.asking);
    function expand() {
      showAll = true;
      drawWord(word, isActive, quiz);
      above.focus();
    }
    const row = symbolRow(symbols, {
      mode,
      marked: isActive && !quiz.asking,
      onPick: quiz.asking ? (joint) => quiz.answer(judge(joint, word)) : null,
      onShowAll: showAll ? null : expand,
    });
    setChildren(blocks[word], row);
    const width = (symbols.length || 1) * (words[word].script.ranks ? EMS_WITH_RANK : EMS_ALONE);
    if (words.length === 1) above.style.setProperty("--ems", String(width));
    const ranks = symbols.map((symbol) => symbol.joint?.rank).filter(Number.isInteger);
    drawn[word] = { key, size: symbols.length, ranks };
  }

  function ending() {
    const tokens = count(
      drawn.reduce((sum, each) => sum + each.size, 0),
      "token",
    );
    const merged = words.find((word) => word.script.ranks);
    if (!merged) return `Every word is done: ${tokens}.`;
    return `Merging stops: no pair inside a word ${whyNoMerge(merged.script)}. The words are ${tokens}.`;
  }

  function draw(step, quiz) {
    const active = seek(step);
    const [word, at] = [built[active], steps[active]];
    for (const index of words.keys()) drawWord(index, index === active, quiz);
    const question = quiz.asking ? word.question(at) : null;
    const figure = word.figure(at, { mode, asking: quiz.asking });
    below.style.setProperty("--height", figure?.getAttribute("height") ?? "");
    setChildren(below, question?.choices && answerButtons(question.choices, quiz), figure);
    // Scrolling to the pair that merges next would give the answer away.
    if (question && !question.choices) return question.prompt;
    if (words.length > 1 || drawn[active].size > 12) follow(blocks[active]);
    if (question) return question.prompt;
    if (words.length > 1 && step === moves.length) return ending();
    return word.explain(at, { rivals: drawn.flatMap((each) => each.ranks), picked: quiz.picked });
  }

  function asks(step) {
    const active = seek(step);
    return step < moves.length && Boolean(built[active].asks?.(steps[active]));
  }

  return {
    length: moves.length,
    above,
    below,
    draw,
    asks: built.some((each) => each.asks) ? asks : undefined,
    worksheet: words.length === 1 && !words[0].script.part ? built[0].worksheet : undefined,
  };
}
