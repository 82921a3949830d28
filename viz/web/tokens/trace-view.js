// A trace: its tokens, its stages and the player. Explore, Chat, exported pages and notebooks use it.
// Data: `viz/render/trace_view.py`.

import { h, patchChildren, reveal } from "../lib/dom.js";
import { createStepsCard } from "../player/steps-card.js";
import { linkHover } from "./hover.js";
import { createResultCard } from "./result-card.js";
import { stageRows } from "./stages.js";
import { itemOf, MODES } from "./tokens.js";

// With more tokens than this, they are painted first and the stages a moment later.
const DRAWN_AT_ONCE = 24;
const TWO_COLUMNS_WIDTH = 940;

/**
 * @param {HTMLElement} root where pointing at something lights its characters
 * @param {object} options
 * @param {(page: number) => void} options.onPage asks for another page
 * @param {(word: number | "all") => void} [options.onWord] asks for the page with a word's steps
 * @param {() => void} [options.onChange] hears that `state` has changed
 * @param {(item: import("./tokens.js").Place | null) => void} [options.onLight]
 * @param {Element} [options.lossAction] shown beside the count when text was lost
 * @param {boolean} [options.showIds] under the tokens
 * @param {Element} [options.aboveTokens] goes inside the tokens' card
 * @param {Element} [options.footnote] goes inside it too, under the tokens
 * @param {Element} [options.belowTokens] goes between that card and the player
 */
export function createTraceView(
  root,
  {
    onPage,
    onWord = () => {},
    onChange = () => {},
    onLight = () => {},
    lossAction,
    aboveTokens,
    footnote,
    belowTokens,
    showIds = true,
  },
) {
  const result = createResultCard({
    onPage,
    onMode: switchMode,
    lossAction,
    aboveTokens,
    footnote,
    showIds,
  });
  const steps = createStepsCard({ onChange, onWord });
  const stages = h("ol", { class: "tt-stages" });
  const pipeline = h(
    "section",
    { class: "tt-card tt-stack tt-pipeline", "aria-label": "Pipeline" },
    h("h2", { class: "tt-heading" }, "Pipeline"),
    stages,
  );
  const element = h(
    "div",
    { class: "tt-stack tt-trace", onclick: pick },
    result.element,
    belowTokens,
    h("div", { class: "tt-columns" }, steps.element, pipeline),
  );
  const light = linkHover(root, (item) => {
    // In a long text, what is lit may have scrolled out of its stage's box.
    const boxes = item ? element.querySelectorAll(":is(.tt-output, .tt-result):not(:hover)") : [];
    for (const box of boxes) reveal(box, box.querySelector(".tt-lit"));
    onLight(item);
  });
  let [summary, page, mode] = [null, null, "text"];
  let behind = false; // the stages and the player have yet to take the latest page
  let timer;

  function switchMode(value) {
    mode = value;
    result.draw(summary, page, mode);
    catchUp();
    onChange();
  }

  function catchUp(state = null) {
    behind = false;
    steps.setMode(mode);
    steps.update(page, state);
    patchChildren(stages, stageRows(page, summary, mode));
    result.mark(steps.word);
  }

  function pick(event) {
    const item = itemOf(event.target.closest(".tt-linked"));
    if (item && !steps.element.contains(event.target)) {
      if (behind) catchUp();
      if (!steps.pick(item)) return;
      steps.player.element.focus({ preventScroll: true });
      if (element.clientWidth < TWO_COLUMNS_WIDTH)
        steps.element.scrollIntoView({ block: "nearest" });
    }
    result.mark(steps.word);
  }

  return {
    element,
    light,
    stop: steps.player.stop,
    follow: result.follow,
    savePicture: result.savePicture,
    /** What a link needs to bring back this word and step. Null is the default. */
    get state() {
      return { ...steps.state, show: mode === "text" ? null : mode };
    },
    /** Draw a page. With a `state`, open exactly there; with none, keep what the user chose. */
    update(nextSummary, nextPage, state = null) {
      [summary, page] = [nextSummary, nextPage];
      if (state) mode = Object.hasOwn(MODES, state.show) ? state.show : "text";
      light(null);
      result.draw(summary, page, mode);
      if (state || page.tokens.length <= DRAWN_AT_ONCE) return catchUp(state);
      behind = true;
      result.mark(steps.word);
      requestAnimationFrame(() => {
        clearTimeout(timer);
        timer = setTimeout(() => behind && catchUp(), 20);
      });
    },
  };
}
