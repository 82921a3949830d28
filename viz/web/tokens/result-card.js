// The card with a trace's final tokens: their count, how they are shown, and the pages.

import { choice, copyButton, count, h, patchChildren, reveal } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { createPager } from "../lib/pager.js";
import { overlaps } from "./hover.js";
import { createLiveRow } from "./live-row.js";
import { withLineEnds } from "./reading-order.js";
import { saveTokenRows } from "./token-svg.js";
import { itemOf, MODES } from "./tokens.js";

// With more, the tokens are drawn smaller.
const [MOST_LARGE_TOKENS, MOST_LARGE_LINES] = [60, 3];

function roundTripVerdict({ differences, onlyHidden }) {
  if (!differences) return h("span", { class: "tt-good" }, "✓ decodes back exactly");
  if (onlyHidden)
    return h("span", { class: "tt-good" }, "✓ decodes back, with special tokens hidden");
  return h("span", { class: "tt-warn" }, "≠ decodes differently");
}

function counts(summary) {
  const { characters, ids, lost } = summary;
  return [
    h("strong", {}, term("token", count(ids.length, "token"))),
    ` · ${count(characters, "character")} · `,
    lost > 0 && [h("strong", { class: "tt-bad" }, `${count(lost, "character")} lost`), " · "],
    roundTripVerdict(summary),
  ];
}

function modeNote(mode, summary) {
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
 * @param {object} options
 * @param {(page: number) => void} options.onPage
 * @param {(mode: string) => void} options.onMode
 * @param {boolean} options.showIds
 * @param {Element} [options.lossAction] shown beside the count when text was lost
 * @param {Element} [options.aboveTokens]
 * @param {Element} [options.footnote]
 */
export function createResultCard({ onPage, onMode, lossAction, aboveTokens, footnote, showIds }) {
  const stats = h("p", { class: "tt-stats" });
  const action = h("span", { class: "tt-loss-action" }, lossAction);
  const modes = choice("Show tokens as", MODES, onMode);
  const pager = createPager(onPage);
  const copy = copyButton("Copy ids", () => `[${shown.summary.ids.join(", ")}]`);
  const tools = h("span", { class: "tt-bar tt-push" }, pager.element, modes, copy);
  const row = createLiveRow("Tokens");
  const remark = h("p", { class: "tt-muted tt-small" });
  const tokens = h("div", { class: "tt-result" }, row.element, remark);
  const note = h("p", { class: "tt-muted tt-small" });
  const element = h(
    "section",
    { class: "tt-card tt-tokens", "aria-label": "Tokens" },
    h("div", { class: "tt-bar" }, stats, action, tools),
    aboveTokens,
    tokens,
    footnote,
    note,
  );
  let shown = null;

  const linkedElements = () => [...tokens.querySelectorAll(".tt-linked")];

  return {
    element,
    draw(summary, page, mode) {
      if (page.number !== shown?.page.number) tokens.scrollTop = 0;
      shown = { summary, page, mode };
      const drawn = page.tokens.reduce((sum, view) => sum + (view.tokens?.length ?? 1), 0);
      const unseen = summary.pages === 1 ? summary.ids.length - drawn : 0;
      const none = summary.pages > 1 ? "No tokens on this page." : "No tokens.";
      patchChildren(stats, counts(summary));
      const views = withLineEnds(page.tokens, page.source);
      const lines = views.filter((view) => view.lineEnds || view.text.includes("\n")).length + 1;
      tokens.classList.toggle("tt-dense", drawn > MOST_LARGE_TOKENS || lines > MOST_LARGE_LINES);
      action.hidden = !lossAction || !summary.lost;
      modes.select(mode);
      pager.update(page.number, summary.pages);
      row.draw(views, { mode, final: true, ids: showIds });
      const padding = unseen > 0 ? `and ${count(unseen, "more padding token")}` : "";
      remark.textContent = drawn ? padding : none;
      patchChildren(note, modeNote(mode, summary));
    },
    /** Download this page's tokens as SVG. */
    savePicture() {
      saveTokenRows("tokens.svg", [{ tokens: shown.page.tokens }], {
        mode: shown.mode,
        ids: showIds,
      });
    },
    /** Underline the tokens of the word in the player. */
    mark(word) {
      for (const chip of linkedElements()) {
        chip.classList.toggle("tt-playing", Boolean(word) && overlaps(itemOf(chip), word));
      }
    },
    /** Scroll to a part of the text. */
    follow(place) {
      const chip = linkedElements().find((each) => overlaps(itemOf(each), place));
      reveal(tokens, chip?.closest(".tt-numbered") ?? chip);
    },
  };
}
