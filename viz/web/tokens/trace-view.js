// A trace: its tokens, its stages and the player. Explore, Chat, saved pages and notebooks use it.
// Data: `viz/render/trace_view.py`.
//
// A short text shows all three. A long one shows its tokens, and a click on one loads the page of
// the trace that holds it, for the stages and the player.

import { button, h, reveal } from "../lib/dom.js";
import { createStepsCard } from "../player/steps-card.js";
import { excerptOf } from "./excerpt.js";
import { linkHover, overlaps } from "./hover.js";
import { createResultCard } from "./result-card.js";
import { createStagesCard } from "./stages.js";
import { itemOf, modeOf, targetOf } from "./tokens.js";

/** @import { TraceData, TracePage } from "../contract/render/trace_view.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Decorate } from "./running-text.js" */
/** @import { Mode, Place, Token } from "./tokens.js" */
/** @typedef {Parameters<typeof createStepsCard>[0]} StepsOptions */
/**
 * Where the view is, as the parameters of a link. Null is the default.
 * @typedef {object} TraceState
 * @property {number | null} [page] from 1
 * @property {string | null} [word] its index on that page, or "all"
 * @property {number | null} [step]
 * @property {string | null} [show]
 * @property {boolean | null} [predict]
 * @property {boolean | null} [present]
 * @property {boolean | null} [code]
 * @property {boolean | null} [by_merges]
 */
/**
 * @typedef {object} TraceOptions
 * @property {(number: number) => Promise<TracePage | undefined>} loadPage of a long text, from 0
 * @property {(word: string) => void} [onWord] asks for a short text again, with this word's steps
 * @property {StepsOptions["loadCode"]} [loadCode] fetches what "Show the code" shows
 * @property {() => void} [onChange] hears that `state` has changed
 * @property {(place: Required<Place> | null) => void} [onLight]
 * @property {(token: Partial<Token>) => void} [onSelect] hears of a click on one of the final tokens
 * @property {Decorate} [decorate] is asked about each of the final tokens as it is drawn
 * @property {Child} [lossAction] shown beside the count when text was lost
 * @property {Child} [aboveTokens] goes inside the tokens' card
 * @property {Child} [footnote] goes inside it too, under the tokens
 * @property {Child} [belowTokens] goes between that card and the player
 */

// With more tokens than this, they are painted first and the stages a moment later.
const DRAWN_AT_ONCE = 24;
const TWO_COLUMNS_WIDTH = 940;
// The stages of a long text wait for a pause in the typing.
const PAUSE_MS = 400;
/** @type {TraceState} */
const CLOSED = {
  page: null,
  word: null,
  step: null,
  predict: null,
  present: null,
  code: null,
  by_merges: null,
};

/**
 * Whether an edit has left a place where it was.
 * @param {Required<Place>} place
 * @param {TraceData[]} versions
 */
function isUnmoved({ span, sequence }, ...versions) {
  const [before, after] = versions.map(({ running }) =>
    [...(running?.texts[sequence] ?? "")].slice(0, span[1]).join(""),
  );
  return before === after;
}

/**
 * @param {HTMLElement} root where pointing at something lights its characters
 * @param {TraceOptions} options
 */
export function createTraceView(root, options) {
  const { loadPage, onWord, loadCode, onChange = () => {}, onLight, onSelect } = options;
  const closer = button("Hide the steps", close, {
    class: "tt-button tt-quiet tt-push",
    hidden: true,
  });
  const result = createResultCard({
    ...options,
    onMode: switchMode,
    clickHint: "Click a token to see how its word was built.",
    footnote: [options.footnote, closer],
  });
  const steps = createStepsCard({ onChange, onWord: (word) => onWord?.(String(word)), loadCode });
  const stages = createStagesCard();
  const details = h("div", { class: "tt-columns", hidden: true }, steps.element, stages.element);
  const element = h(
    "div",
    { class: "tt-stack tt-trace", onclick: pick },
    result.element,
    options.belowTokens,
    details,
  );
  const light = linkHover(root, (place) => {
    // What is lit may have scrolled out of its stage's box.
    const boxes = place ? element.querySelectorAll(":is(.tt-output, .tt-result):not(:hover)") : [];
    for (const box of boxes) reveal(box, box.querySelector(".tt-lit"));
    onLight?.(place);
  });
  /** @type {TraceData | null} */
  let data = null;
  /** @type {Mode} */
  let mode = "text";
  /** @type {TracePage | null} what the stages and the player show, or are about to */
  let page = null;
  /** @type {Required<Place> | null} where a long text is open */
  let picked = null;
  /** @type {TraceState | null} where a long text will open, once its page has come */
  let awaited = null;
  let isBehind = false; // the stages and the player have yet to take the latest data
  let turn = 0; // of the last wish for a page; the answers to earlier ones are dropped
  let timer = 0;

  function switchMode(/** @type {Mode} */ value) {
    mode = value;
    if (data) result.draw(data, mode);
    if (data?.page) catchUp();
    else drawDetails();
    onChange();
  }

  function drawDetails() {
    details.hidden = !page;
    details.ariaBusy = null;
    closer.hidden = !picked;
    element.classList.toggle("tt-opened", Boolean(picked));
    steps.setMode(mode);
    if (page) stages.draw(picked ? excerptOf(page, picked) : page, mode, Boolean(picked));
    markWord();
  }

  function markWord() {
    result.mark(page && !steps.element.hidden ? steps.word : undefined);
  }

  /** Give a short text's page to the stages and the player. */
  function catchUp(/** @type {TraceState | null} */ state = null) {
    isBehind = false;
    steps.setMode(mode);
    if (page) steps.update(page, state);
    drawDetails();
  }

  function close() {
    turn++;
    [page, picked, awaited] = [null, null, null];
    steps.player.stop();
    drawDetails();
    onChange();
  }

  /** Make a long text's page the present one. Resolves to it, unless something else came first. */
  async function fetchPage(/** @type {number} */ number) {
    const own = ++turn;
    clearTimeout(timer);
    if (page?.number === number && !isBehind) return page;
    details.ariaBusy = "true";
    element.classList.add("tt-loading");
    const loaded = await loadPage(number);
    element.classList.remove("tt-loading");
    if (own !== turn) return undefined;
    if (!loaded) return void close();
    [page, awaited, isBehind] = [loaded, null, false];
    return loaded;
  }

  function pageAt(/** @type {Required<Place>} */ { span, sequence }) {
    const number = data?.pageStarts.findLastIndex(
      (start) =>
        start.sequence < sequence || (start.sequence === sequence && start.position <= span[0]),
    );
    return Math.max(number ?? 0, 0);
  }

  /**
   * Open a long text at a place. With no `step`, a player that has that word stays where it is.
   * @param {Required<Place>} place
   * @param {number} [step]
   */
  async function unfold(place, step) {
    const loaded = await fetchPage(pageAt(place));
    if (!loaded) return false;
    const word = loaded.words.findIndex((each) => overlaps(each, place));
    const stays = step === undefined && (steps.state.word === "all" || overlaps(steps.word, place));
    picked = place;
    details.hidden = false;
    // An added token is no word, and has only stages to show.
    steps.element.hidden = word < 0;
    if (stays) steps.update(loaded, steps.state);
    else steps.update(loaded, { ...steps.state, word: String(word), step: step ?? 0 });
    drawDetails();
    onChange();
    return true;
  }

  /** Open a long text where a link says. */
  async function restore(/** @type {TraceData} */ { pageStarts }, /** @type {TraceState} */ state) {
    const number = Math.min(state.page ?? 1, pageStarts.length) - 1;
    const { sequence, position } = pageStarts[number];
    /** @type {Required<Place>} */
    const start = { sequence, span: [position, position + 1] };
    if (number > 0) result.scrollTo(start);
    const { word, step, predict, present, code, by_merges } = state;
    if (word == null && !(step || predict || present || code)) return;
    awaited = { page: number + 1, word, step, predict, present, code, by_merges };
    const loaded = await fetchPage(number);
    if (!loaded) return;
    details.hidden = false;
    steps.update(loaded, state);
    picked = steps.word ?? start;
    drawDetails();
    result.follow(picked);
  }

  /**
   * Play the word at a place, from a step. Resolves to whether anything opened.
   * @param {Required<Place>} place
   */
  async function open(place, step = 0, { scroll = true } = {}) {
    if (data?.running) {
      if (!(await unfold(place, step))) return false;
    } else {
      if (isBehind) catchUp();
      if (!steps.pick(place, step)) return false;
      markWord();
    }
    result.follow(place);
    steps.player.element.focus({ preventScroll: true });
    if (scroll) steps.element.scrollIntoView({ block: "nearest" });
    return true;
  }

  function pick(/** @type {MouseEvent} */ event) {
    const item = itemOf(targetOf(event, ".tt-linked, .tt-chip, .tt-token"));
    if (!item || targetOf(event, ".tt-steps")) return markWord();
    if (targetOf(event, ".tt-tokens-body")) onSelect?.(item);
    // Side by side, the player is in sight, and the page must not move under the pointer.
    const scroll = element.clientWidth < TWO_COLUMNS_WIDTH;
    if (item.span) open({ span: item.span, sequence: item.sequence ?? 0 }, 0, { scroll });
  }

  /**
   * @param {TracePage} whole
   * @param {TraceState | null} state
   */
  function showShort(whole, state) {
    const wasLong = Boolean(picked) || !page;
    [page, picked, awaited] = [whole, null, null];
    details.hidden = steps.element.hidden = false;
    if (state || wasLong || whole.tokens.length <= DRAWN_AT_ONCE) return catchUp(state);
    isBehind = true;
    markWord();
    requestAnimationFrame(() => {
      clearTimeout(timer);
      timer = setTimeout(() => isBehind && data?.page && catchUp(), 20);
    });
  }

  /** After an edit, what is open stays so if the text up to it is the same. */
  function showEdited(/** @type {TraceData} */ next, /** @type {TraceData | null} */ previous) {
    const place = picked;
    if (!place || !previous || !isUnmoved(place, previous, next))
      return (page || awaited) && close();
    isBehind = true;
    details.ariaBusy = "true";
    timer = setTimeout(() => unfold(place), PAUSE_MS);
  }

  /**
   * Draw a trace. With a `state`, open exactly there; with none, keep what the user chose.
   * @param {TraceData} next
   * @param {TraceState | null} state
   */
  function show(next, state = null) {
    const previous = data;
    data = next;
    turn++;
    clearTimeout(timer);
    if (state) mode = modeOf(state.show);
    light(null);
    steps.setCaveat(next.summary.modified);
    steps.setWhole(next.pageStarts.length <= 1);
    result.draw(next, mode);
    if (next.page) showShort(next.page, state);
    else if (state) restore(next, state);
    else if (awaited) restore(next, awaited);
    else showEdited(next, previous);
  }

  return {
    element,
    light,
    show,
    open,
    follow: result.follow,
    savePicture: result.savePicture,
    /** Ask `decorate` again. */
    redraw() {
      if (data) result.draw(data, mode);
      markWord();
    },
    stop() {
      turn++;
      clearTimeout(timer);
      steps.player.stop();
    },
    /** @returns {TraceState} what a link needs to bring back this word and step */
    get state() {
      const show = mode === "text" ? null : mode;
      if (!page || steps.element.hidden) return { ...CLOSED, ...awaited, show };
      const word = steps.state.word ?? (picked && page.opening);
      const number = page.number ? page.number + 1 : null;
      return { ...steps.state, word: word === null ? null : String(word), page: number, show };
    },
  };
}
