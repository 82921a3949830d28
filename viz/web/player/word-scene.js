// The player's scene for one word or for many: their symbols above, a figure of the active one below.
// Data: `viz/render/scripts.py`.

/** @import { Script } from "../contract/render/scripts.js" */
/** @import { TokenView } from "../contract/render/tokens.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Mode, Place } from "../tokens/tokens.js" */
/** @import { SceneCode } from "./code-panel.js" */
/** @import { Quiz, Scene } from "./player.js" */
/** @import { Verdict } from "./quiz.js" */
/** @import { Joint, WordSymbol } from "./symbol-row.js" */

import { button, count, h, reveal, setChildren } from "../lib/dom.js";
import { directionIn } from "../tokens/reading-order.js";
import { inReadingOrder, linked, tokenLabel } from "../tokens/tokens.js";
import { createFigureFrame } from "./figure-frame.js";
import { lookupSteps } from "./lookup-steps.js";
import { whyNoMerge } from "./merge-captions.js";
import { mergeOrder } from "./merge-order.js";
import { mergeSteps } from "./merge-steps.js";
import { symbolRow } from "./symbol-row.js";
import { unigramSteps } from "./unigram-steps.js";
import { wordPieceSteps } from "./wordpiece-steps.js";

/** @typedef {Joint | TokenView} WordPick what a student picks: a pair, or a piece */
/** @typedef {{token: TokenView, verdict: Verdict, note?: string}} Answer */
/** @typedef {{mode: Mode, asking: boolean, whole: boolean}} FigureOptions */
/**
 * How one word was built, as read from its script. Steps run from 0 to `ranks.length`.
 * @typedef {object} WordSteps
 * @property {(number | undefined)[]} ranks of each step; only a merge has one
 * @property {(step: number, asking: boolean) => WordSymbol[]} symbols
 * @property {(step: number, context: {candidates: number[], picked?: WordPick}) => Child} explain
 *   `candidates` has the rank of every pair that could merge now, in any word
 * @property {(step: number, options: FigureOptions) => Element} [figure]
 * @property {boolean} [isFigureCut] the figure shows part of the word, unless it is drawn `whole`
 * @property {(step: number) => boolean} [asks]
 * @property {(step: number) => {prompt: string, answers?: Answer[]}} [question] with no answers,
 *   the student picks a pair
 * @property {(step: number) => string} whyNoQuestion
 * @property {SceneCode} [code]
 */

const SECTION_WORDS = 12;
// About how wide a symbol is.
const [EMS_ALONE, EMS_WITH_RANK] = [1.9, 3.6];
const SETTLE_MS = 150;

function stepsOf(/** @type {Script} */ script) {
  switch (script.type) {
    case "merges":
      return mergeSteps(script);
    case "lookups":
      return lookupSteps(script);
    case "wordpiece":
      return wordPieceSteps(script);
    case "unigram":
      return unigramSteps(script);
  }
}

/**
 * The words as they read. Many go in sections, which the browser skips while they are out of view.
 * @param {HTMLElement[]} blocks
 * @param {string[]} texts
 * @param {Mode} mode
 */
function layOut(blocks, texts, mode) {
  const lineless = texts.map((text) => text.replaceAll("\n", ""));
  if (blocks.length <= 3 * SECTION_WORDS) return inReadingOrder(blocks, lineless, mode);
  return Array.from({ length: Math.ceil(blocks.length / SECTION_WORDS) }, (_, section) => {
    const range = [section * SECTION_WORDS, (section + 1) * SECTION_WORDS];
    const words = inReadingOrder(blocks.slice(...range), lineless.slice(...range), mode);
    return h("div", { class: "tt-section" }, words);
  });
}

/**
 * @param {Answer[]} answers
 * @param {Quiz<WordPick>} quiz
 */
function answerButtons(answers, quiz) {
  const buttons = answers.map(({ token, note, verdict }) =>
    button([h("bdi", {}, tokenLabel(token)), note && h("small", {}, note)], () =>
      quiz.answer(verdict, token),
    ),
  );
  return h("div", { class: "tt-answers", role: "group", "aria-label": "Answers" }, buttons);
}

/** Scrolls a strip to the action. When steps come too fast to follow, it waits until they stop. */
function follower(/** @type {HTMLElement} */ strip) {
  let settling = 0;
  return (/** @type {HTMLElement} */ block) => {
    const scroll = () => reveal(strip, block.querySelector(".tt-active") ?? block);
    if (!settling) scroll();
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = 0;
      scroll();
    }, SETTLE_MS);
  };
}

/**
 * `withWholeFigure(use)` calls `use` with the active word's tree or lattice, with nothing cut off.
 * @param {({script: Script} & Place)[]} words
 * @param {Mode} mode how tokens are shown
 * @returns {Scene<WordPick> & {withWholeFigure(use: (figure: SVGSVGElement) => void): void}}
 */
export function wordScene(words, mode = "text") {
  const scripts = words.map((word) => word.script);
  const built = scripts.map(stepsOf);
  const moves = mergeOrder(built.map((each) => each.ranks));
  const blocks = words.map((word) =>
    linked(h("div", { class: "tt-word", dir: directionIn(mode, word.script.text) }), word),
  );
  const look = words.length > 1 ? "tt-strip tt-many" : "tt-strip";
  const texts = scripts.map((script) => script.text);
  const above = h(
    "div",
    { class: look, role: "group", "aria-label": "Symbols", tabindex: 0 },
    layOut(blocks, texts, mode),
  );
  const answers = h("div");
  const frame = createFigureFrame();
  const showRest = button("Show the whole word", expand, { class: "tt-button tt-show-rest" });
  const below = h("div", { class: "tt-word-figure" }, answers, frame.element, showRest);
  const follow = follower(above);
  const steps = words.map(() => 0); // how far each word has got
  const drawn = words.map(() => ({ key: "", size: 0, ranks: /** @type {number[]} */ ([]) }));
  let position = 0;
  let whole = false;
  /** @type {Quiz<WordPick>} */
  let lastQuiz;

  /** Move to a step of the whole scene. Returns the word that acts there. */
  function seek(/** @type {number} */ step) {
    while (position < step) steps[moves[position++]]++;
    while (position > step) steps[moves[--position]]--;
    return moves[step] ?? moves.at(-1) ?? 0;
  }

  function expand() {
    whole = true;
    above.focus({ preventScroll: true });
    draw(position, lastQuiz);
  }

  /**
   * A pair with the winner's rank is as good if it merges too. In `lll`, the second never does.
   * @param {Joint} joint
   * @param {number} word
   * @returns {Verdict}
   */
  function judge(joint, word) {
    const active = moves[position];
    if (word === active && joint.wins) return "right";
    return joint.merges && joint.rank === built[active].ranks[steps[active]] ? "tie" : "wrong";
  }

  /**
   * @param {number} word
   * @param {boolean} isActive
   * @param {Quiz<WordPick>} quiz
   */
  function drawWord(word, isActive, quiz) {
    const key = `${steps[word]} ${isActive} ${quiz.asking} ${whole}`;
    if (drawn[word].key === key) return;
    const symbols = built[word].symbols(steps[word], isActive && quiz.asking);
    const row = symbolRow(symbols, {
      mode,
      marked: isActive && !quiz.asking,
      onPick: quiz.asking ? (joint) => quiz.answer(judge(joint, word), joint) : null,
      onShowAll: whole ? null : expand,
    });
    setChildren(blocks[word], row);
    const ems = scripts[word].type === "merges" ? EMS_WITH_RANK : EMS_ALONE;
    if (words.length === 1) above.style.setProperty("--ems", String((symbols.length || 1) * ems));
    const ranks = symbols.flatMap(({ joint }) => (typeof joint === "object" ? joint.rank : []));
    drawn[word] = { key, size: symbols.length, ranks };
  }

  function ending() {
    const total = drawn.reduce((sum, each) => sum + each.size, 0);
    const tokens = count(total, "token");
    const merged = scripts.find((script) => script.type === "merges");
    if (!merged) return `Every word is done: ${tokens}.`;
    const actual = scripts.reduce(
      (sum, script, word) => sum + ("takenWhole" in script ? 1 : drawn[word].size),
      0,
    );
    const result =
      actual === total
        ? `The words are ${tokens}.`
        : `That makes ${tokens}, where the tokenizer's look-ups make ${actual}.`;
    return `Merging stops: no pair inside a word ${whyNoMerge(merged)}. ${result}`;
  }

  /** @type {Scene<WordPick>["draw"]} */
  function draw(step, quiz) {
    lastQuiz = quiz;
    const active = seek(step);
    const [word, at] = [built[active], steps[active]];
    for (const index of words.keys()) drawWord(index, index === active, quiz);
    const question = quiz.asking ? word.question?.(at) : undefined;
    setChildren(answers, question?.answers && answerButtons(question.answers, quiz));
    frame.show(word.figure?.(at, { mode, asking: quiz.asking, whole }));
    showRest.hidden = whole || !word.isFigureCut;
    // Scrolling to the pair that merges next would give the answer away.
    if (question && !question.answers) return question.prompt;
    if (words.length > 1 || drawn[active].size > 12) follow(blocks[active]);
    if (question) return question.prompt;
    if (words.length > 1 && step === moves.length) return ending();
    const candidates = drawn.flatMap((each) => each.ranks);
    return word.explain(at, { candidates, picked: quiz.picked });
  }

  function asks(/** @type {number} */ step) {
    const active = seek(step);
    return step < moves.length && Boolean(built[active].asks?.(steps[active]));
  }

  /** @type {SceneCode["markAt"]} */
  function markAt(step, asking) {
    const active = seek(step);
    if (step === moves.length && words.length > 1) return "done";
    return built[active].code?.markAt(steps[active], asking) ?? null;
  }

  const code = built.find((each) => each.code)?.code;
  return {
    length: moves.length,
    above,
    below,
    draw,
    asks: built.some((each) => each.asks) ? asks : undefined,
    whyNoQuestion(step) {
      const active = seek(step);
      return built[active].whyNoQuestion(steps[active]);
    },
    code: code && { ...code, markAt },
    withWholeFigure(use) {
      const active = seek(position);
      const options = { mode, asking: lastQuiz.asking, whole: true };
      const figure = built[active].figure?.(steps[active], options);
      if (!(figure instanceof SVGSVGElement)) return;
      below.append(figure); // only in the page does it have its styles
      use(figure);
      figure.remove();
    },
  };
}
