// The four panels that every model's training is shown in.

/** @import { createPlot } from "./plot.js" */

import { h } from "../../lib/dom.js";
import { createBars } from "./bars.js";

/** @typedef {ReturnType<typeof createPanels>} Panels */

const FEW_SYMBOLS = 60; // which can be drawn large

/**
 * @param {string} area its place in the layout
 * @param {string} name
 * @param {Element} content
 */
function panel(area, name, content) {
  const heading = h("h2", { class: "tt-heading" });
  const attributes = { class: "tt-train-panel", "data-area": area, "aria-label": name };
  return { element: h("section", attributes, heading, content), heading };
}

function scrollingBox(/** @type {string} */ name, /** @type {string} */ look) {
  return h("div", { class: look, role: "group", "aria-label": name, tabindex: 0 });
}

/**
 * @param {string} model
 * @param {ReturnType<typeof createPlot>} plot
 * @param {object} corpus
 * @param {number} corpus.symbols how many its words hold at the start
 * @param {boolean} corpus.isWhole every word is shown, so the panels grow rather than scroll
 */
export function createPanels(model, plot, { symbols, isWhole }) {
  const bars = createBars();
  const words = scrollingBox("Symbols", "tt-corpus-words");
  words.classList.toggle("tt-few", symbols <= FEW_SYMBOLS);
  const entries = scrollingBox("Entries", "tt-entries");
  const panels = {
    words: panel("words", "Words", words),
    bars: panel("bars", "Candidates", bars.element),
    entries: panel("entries", "Vocabulary", entries),
    plot: panel("plot", "Progress", plot.element),
  };
  const all = Object.values(panels).map(({ element }) => element);
  return {
    element: h("div", { class: "tt-train-scene", "data-model": model, "data-whole": isWhole }, all),
    bars,
    words,
    entries,
    plot,
    /** @param {Record<keyof typeof panels, string>} headings */
    name(headings) {
      for (const area of /** @type {const} */ (["words", "bars", "entries", "plot"]))
        panels[area].heading.textContent = headings[area];
    },
    saveBars: () => bars.save(panels.bars.heading.textContent),
  };
}
