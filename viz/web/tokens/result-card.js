// The card with a trace's final tokens: their count, and chips or running text.

import { choice, copyButton, count, h, patchChildren, reveal } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { overlaps } from "./hover.js";
import { createLiveRow } from "./live-row.js";
import { withLineEnds } from "./reading-order.js";
import { createRunningText } from "./running-text.js";
import { saveTokenRows } from "./token-svg.js";
import { itemOf, MODES } from "./tokens.js";

/** @import { TraceData, TracePage, TraceSummary } from "../contract/render/trace_view.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Decorate } from "./running-text.js" */
/** @import { Mode, Place, Token } from "./tokens.js" */

// With more, the chips are drawn smaller.
const [MOST_LARGE_TOKENS, MOST_LARGE_LINES] = [60, 3];

const ROUND_TRIPS = {
  exact: ["tt-good", "✓ decodes back exactly"],
  hidden: ["tt-good", "✓ decodes back", "Once the special tokens are hidden"],
  differs: ["tt-warn", "≠ decodes differently"],
};

function counts(/** @type {TraceSummary} */ { characters, ids, lost, roundTrip }) {
  const [look, verdict, title] = ROUND_TRIPS[roundTrip];
  return [
    h("strong", {}, term("token", count(ids.length, "token"))),
    ` · ${count(characters, "character")} · `,
    lost > 0 && [h("strong", { class: "tt-bad" }, `${count(lost, "character")} lost`), " · "],
    h("span", { class: look, title }, verdict),
  ];
}

function modeNote(/** @type {Mode} */ mode, /** @type {TraceSummary} */ summary) {
  if (mode === "spelling") return summary.spellingNote;
  if (mode === "id")
    return ["Each token's ", term("id"), ", which is all that a language model sees."];
  return (
    mode === "bytes" && [
      "Each token's UTF-8 ",
      term("byte", "bytes"),
      ", in hexadecimal: 20 is a space, and an emoji takes four.",
    ]
  );
}

/**
 * A short text's tokens, with their indexes, decorations and line ends.
 * @param {TracePage} page
 * @param {Decorate} [decorate]
 */
function chipViews(page, decorate) {
  let next = 0;
  /** @returns {Token} */
  function decorated(/** @type {Token} */ view) {
    if (view.tokens) return { ...view, tokens: view.tokens.map(decorated) };
    const index = next++;
    return { ...view, index, ...decorate?.(view, index) };
  }
  return withLineEnds(page.tokens.map(decorated), page.source);
}

/**
 * @param {object} options
 * @param {(mode: Mode) => void} options.onMode
 * @param {Decorate} [options.decorate]
 * @param {string} [options.clickHint] says what a click on a token does
 * @param {Child} [options.lossAction] shown beside the count when text was lost
 * @param {Child} [options.aboveTokens]
 * @param {Child} [options.footnote]
 */
export function createResultCard({
  onMode,
  decorate,
  clickHint,
  lossAction,
  aboveTokens,
  footnote,
}) {
  const stats = h("p", { class: "tt-stats" });
  const action = h("span", { class: "tt-loss-action" }, lossAction);
  const modes = choice("Show tokens as", MODES, onMode);
  const copy = copyButton("Copy ids", () => `[${shown?.data.summary.ids.join(", ")}]`);
  const row = createLiveRow("Tokens");
  const remark = h("p", { class: "tt-muted tt-small" });
  const chips = h("div", { class: "tt-result" }, row.element, remark);
  const running = createRunningText(decorate);
  const body = h("div", { class: "tt-tokens-body" }, chips);
  const note = h("p", { class: "tt-hint tt-muted tt-small" });
  const element = h(
    "section",
    { class: "tt-card tt-tokens", "aria-label": "Tokens" },
    h(
      "div",
      { class: "tt-bar" },
      stats,
      action,
      h("span", { class: "tt-bar tt-push" }, modes, copy),
    ),
    aboveTokens,
    body,
    h("div", { class: "tt-bar tt-foot" }, note, footnote),
  );
  /** @type {{ data: TraceData, mode: Mode } | null} */
  let shown = null;

  const linkedChips = () => [...chips.querySelectorAll(".tt-linked")];

  function hint(/** @type {TraceData} */ { summary, page }) {
    const ids = page
      ? ["The small numbers are ", term("id", "ids"), ". "]
      : ["Point at a token for its ", term("id"), ". "];
    return summary.ids.length > 0 && [ids, clickHint];
  }

  /**
   * @param {TracePage} page
   * @param {number} total tokens, of which a page leaves out very long padding
   * @param {Mode} mode
   */
  function drawChips(page, total, mode) {
    const views = chipViews(page, decorate);
    const drawn = views.reduce((sum, view) => sum + (view.tokens?.length ?? 1), 0);
    const lines = views.filter((view) => view.lineEnds || view.text.includes("\n")).length + 1;
    chips.classList.toggle("tt-dense", drawn > MOST_LARGE_TOKENS || lines > MOST_LARGE_LINES);
    row.draw(views, { mode, final: true, ids: true });
    const padding = total > drawn ? `and ${count(total - drawn, "more padding token")}` : "";
    remark.textContent = drawn ? padding : "No tokens.";
  }

  function draw(/** @type {TraceData} */ data, /** @type {Mode} */ mode) {
    shown = { data, mode };
    const { summary } = data;
    patchChildren(stats, counts(summary));
    action.hidden = !lossAction || !summary.lost;
    modes.select(mode);
    patchChildren(note, modeNote(mode, summary) || hint(data));
    const holder = data.running ? running.element : chips;
    if (body.firstChild !== holder) body.replaceChildren(holder);
    if (data.running) running.draw(data.running, summary.ids, mode);
    if (data.page) drawChips(data.page, summary.ids.length, mode);
  }

  return {
    element,
    draw,
    /** Download the tokens as SVG: of a long text, those in sight. */
    savePicture() {
      if (!shown) return;
      const { page, summary } = shown.data;
      const tokens = page ? chipViews(page) : running.inSight();
      const options = { mode: shown.mode, ids: Boolean(page), note: summary.modified };
      saveTokenRows("tokens.svg", [{ tokens }], options);
    },
    /** Underline the tokens of the word in the player. */
    mark(/** @type {Place | undefined} */ word) {
      if (shown?.data.running) return running.mark(word);
      for (const chip of linkedChips()) {
        chip.classList.toggle("tt-playing", overlaps(itemOf(chip), word));
      }
    },
    /** Bring a part of the text into sight. */
    follow(/** @type {Place} */ place) {
      if (shown?.data.running) return running.follow(place);
      const chip = linkedChips().find((each) => overlaps(itemOf(each), place));
      reveal(chips, chip?.closest(".tt-numbered") ?? chip);
    },
    /** Put a part of a long text at the top. */
    scrollTo: running.scrollTo,
  };
}
