// A trace: its tokens, its stages and the player. Explore, exported pages and notebooks all use it.
// Data: `viz/render/trace_view.py`.

import { choice, copyButton, count, h, patchChildren, reveal, setChildren } from "../lib/dom.js";
import { createPager } from "../lib/pager.js";
import { createStepsCard } from "../player/steps-card.js";
import { linkHover, overlaps } from "./hover.js";
import { stageRows } from "./stages.js";
import { MODES, tokenRow } from "./tokens.js";

// With more tokens than this, they are painted first and the stages a moment later.
const DRAWN_AT_ONCE = 80;
const MODE_NOTES = {
  bytes: "Each token's UTF-8 bytes, in hexadecimal: 20 is a space, and an emoji takes four.",
  id: "Each token's id, which is all that a language model sees.",
};

function verdicts({ characters, ids, lost, differences }) {
  return [
    h("strong", {}, count(ids.length, "token")),
    ` · ${count(characters, "character")} · `,
    lost > 0 && [h("strong", { class: "tt-bad" }, `${count(lost, "character")} lost`), " · "],
    differences
      ? h("span", { class: "tt-warn" }, "≠ decodes differently")
      : h("span", { class: "tt-good" }, "✓ decodes back exactly"),
  ];
}

/**
 * `onPage(number)` asks for another page, `onChange()` hears that `state` has changed, and
 * `onLight` is that of `linkHover`. `lossAction` is shown beside the count when text was lost.
 */
export function createTraceView(
  root,
  { onPage, onChange = () => {}, onLight = () => {}, lossAction },
) {
  const stages = h("ol", { class: "tt-stages" });
  const steps = createStepsCard({ onChange });
  const stats = h("p", { class: "tt-stats" });
  const modes = choice("Show tokens as", MODES, (value) => {
    setMode(value);
    drawTokens();
    drawStages();
  });
  const modeNote = h("p", { class: "tt-muted tt-small" });
  const pager = createPager(onPage);
  const tokens = h("div", { class: "tt-result" });
  const tools = h(
    "span",
    { class: "tt-bar tt-push" },
    pager.element,
    modes,
    copyButton("Copy ids", () => `[${summary.ids.join(", ")}]`),
  );
  const element = h(
    "div",
    { class: "tt-stack", onclick: pick, onkeydown: press },
    h(
      "section",
      { class: "tt-card tt-tokens", "aria-label": "Tokens" },
      h("div", { class: "tt-bar" }, stats, tools),
      tokens,
      modeNote,
    ),
    h(
      "div",
      { class: "tt-columns" },
      steps.element,
      h(
        "section",
        { class: "tt-card tt-stack tt-pipeline", "aria-label": "Pipeline" },
        h("h2", { class: "tt-heading" }, "Pipeline"),
        stages,
      ),
    ),
  );
  const light = linkHover(root, (item) => {
    // In a long text, what is lit may have scrolled out of its stage's box.
    const boxes = item ? element.querySelectorAll(":is(.tt-output, .tt-result):not(:hover)") : [];
    for (const box of boxes) reveal(box, box.querySelector(".tt-lit"));
    onLight(item);
  });
  let [summary, page, mode] = [null, null, "text"];
  let deferred = null;

  function setMode(value) {
    mode = value;
    modes.select(mode);
    steps.setMode(mode);
  }

  function pick(event) {
    const item = event.target.closest(".tt-linked")?.item;
    if (!item || steps.element.contains(event.target)) return;
    finish();
    if (!steps.pick(item)) return;
    markWord();
    steps.player.element.focus({ preventScroll: true });
    if (element.clientWidth < 900) steps.element.scrollIntoView({ block: "nearest" });
  }

  function press(event) {
    // The player has its own keys, but they should work from its whole card.
    if (steps.element.contains(event.target) && !steps.player.element.contains(event.target))
      steps.player.press(event);
  }

  function markWord() {
    for (const chip of tokens.querySelectorAll(".tt-linked")) {
      chip.classList.toggle("tt-playing", Boolean(steps.word) && overlaps(chip.item, steps.word));
    }
  }

  function drawTokens() {
    const shown = page.tokens.reduce((sum, view) => sum + (view.tokens?.length ?? 1), 0);
    const unseen = summary.pages === 1 && summary.ids.length - shown;
    patchChildren(
      tokens,
      shown
        ? tokenRow("Tokens", page.tokens, { mode, final: true })
        : h(
            "p",
            { class: "tt-muted" },
            summary.pages > 1 ? "No tokens on this page." : "No tokens.",
          ),
      unseen > 0 &&
        h("p", { class: "tt-muted tt-small" }, `and ${count(unseen, "more padding token")}`),
    );
    markWord();
    modeNote.textContent = mode === "spelling" ? summary.spellingNote : (MODE_NOTES[mode] ?? "");
  }

  function drawStages() {
    patchChildren(stages, stageRows(page, summary, mode));
    markWord();
  }

  function finish() {
    const work = deferred;
    deferred = null;
    work?.();
  }

  steps.element.addEventListener("click", markWord);

  return {
    element,
    light,
    stop: steps.player.stop,
    /** Scroll the tokens to a part of the text. */
    follow(place) {
      reveal(
        tokens,
        [...tokens.querySelectorAll(".tt-linked")].find((chip) => overlaps(chip.item, place)),
      );
    },
    /** What a link needs to bring back this word and step. */
    get state() {
      return { ...steps.state, show: mode === "text" ? null : mode };
    },
    update(nextSummary, nextPage, state = null) {
      [summary, page] = [nextSummary, nextPage];
      if (Object.hasOwn(MODES, state?.show)) setMode(state.show);
      setChildren(stats, verdicts(summary), summary.lost > 0 && [" ", lossAction]);
      pager.update(page.number, summary.pages);
      light(null);
      drawTokens();
      const work = (deferred = () => {
        steps.update(page, state ?? {});
        drawStages();
      });
      if (state || page.tokens.length <= DRAWN_AT_ONCE) return finish();
      requestAnimationFrame(() => setTimeout(() => deferred === work && finish(), 20));
    },
  };
}
