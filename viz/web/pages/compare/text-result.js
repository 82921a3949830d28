// Each tokenizer's count, the aligned rows of tokens, and one word taken apart: on the page and in a
// saved copy. Data: `viz/render/compare/text.py`.

import { choice, h, setChildren } from "../../lib/dom.js";
import { saveTokenRows } from "../../tokens/token-svg.js";
import { MODES, modeOf } from "../../tokens/tokens.js";
import { atEnd, card, notices, smallPrint } from "./parts.js";
import { createRows } from "./rows.js";
import { createStepper } from "./stepper.js";
import { totalsTable } from "./totals.js";
import { createWord } from "./word.js";

/** @import { TextView } from "../../contract/render/compare/text.js" */
/** @import { WordView } from "../../contract/render/compare/word.js" */
/** @import { Mode } from "../../tokens/tokens.js" */
/**
 * Where the result stands, as the parameters of a link.
 * @typedef {import("./word.js").WordPlace & { at?: number | null, page?: number | null,
 *   show?: string | null }} Standing
 */

// The characters in one step of a link's `page`.
const PAGE = 400;

/**
 * @param {object} options
 * @param {(at: number) => void} options.onPick hears of a character in the word to take apart
 * @param {(place: Standing) => void} options.onPlace hears of every other change
 * @param {(name: string) => void} [options.onExplore]
 */
export function createTextResult({ onPick, onPlace, onExplore }) {
  /** @type {TextView | null} */
  let view = null;
  /** @type {WordView | null} */
  let shownWord = null;
  /** @type {Mode} */
  let mode = "text";
  const refusals = h("div", { class: "tt-stack" });
  const totals = h("div");
  const rows = createRows({
    onPick(at, byPointer) {
      pick(at);
      if (byPointer) word.reveal();
    },
    onScroll: notePage,
  });
  const stepper = createStepper(rows.inSight, (at) => {
    pick(at);
    rows.follow(at);
    notePage(rows.inSight()[0]);
  });
  const modes = choice("Show tokens as", MODES, (show) => {
    mode = show;
    onPlace({ show: show === "text" ? null : show });
    if (view) rows.show(view, mode);
    word.show(shownWord, mode, word.place);
  });
  const key = smallPrint(
    h("span", { class: "tt-cut-sign" }),
    " marks a cut that not all of them make. Click a word to take it apart.",
  );
  const tokens = card("Tokens", [stepper.element, key, atEnd(modes)], rows.element);
  const word = createWord(onPlace);
  const element = h("div", { class: "tt-stack" }, refusals, totals, tokens, word.element);

  function notePage(/** @type {number} */ at) {
    const page = Math.round(at / PAGE) + 1;
    onPlace({ page: page > 1 ? page : null });
  }

  /** The place is marked at once, since a long text's word takes a moment to come. */
  function pick(/** @type {number} */ at) {
    element.classList.add("tt-has-word");
    rows.mark([at, at + 1]);
    stepper.update(view?.disagreements ?? [], at);
    onPick(at);
  }

  function showTokens(/** @type {TextView} */ next, /** @type {Standing} */ place) {
    const isFirst = !view;
    [view, mode] = [next, modeOf(place.show)];
    modes.select(mode);
    notices(refusals, view.refusals, { bad: true });
    totals.hidden = !view.totals.length;
    tokens.hidden = totals.hidden || !view.text;
    setChildren(totals, totalsTable(view.totals, onExplore));
    rows.show(view, mode);
    if (!isFirst) return;
    const top = ((place.page ?? 1) - 1) * PAGE;
    const isAtThere = place.at != null && (top === 0 || Math.abs(place.at - top) < PAGE);
    rows.scrollTo(isAtThere ? (place.at ?? 0) : top);
  }

  return {
    element,
    follow: rows.follow,
    scrollTo: rows.scrollTo,
    /**
     * @param {TextView} next
     * @param {WordView | null} picked the word at `place.at`, or null until it is known
     * @param {Standing} place
     */
    show(next, picked, place) {
      const at = place.at ?? null;
      element.classList.toggle("tt-has-word", at !== null);
      if (next !== view) showTokens(next, place);
      const isAwaited = at !== null && !(picked && picked.span[0] <= at && at < picked.span[1]);
      word.element.classList.toggle("tt-outdated", isAwaited);
      if (!isAwaited) shownWord = at === null ? next.firstWord : picked;
      const span = isAwaited ? undefined : shownWord?.span;
      rows.mark(isAwaited ? [at, at + 1] : span);
      stepper.update(next.disagreements, at, span);
      word.show(shownWord, mode, place);
    },
    savePicture() {
      const names = view?.totals.map((total) => total.name) ?? [];
      const labelled = rows.tokensInSight().map((own, row) => ({ label: names[row], tokens: own }));
      saveTokenRows("comparison.svg", labelled, { mode });
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}
