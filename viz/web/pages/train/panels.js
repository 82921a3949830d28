// The four panels that every model's training is shown in.

import { h } from "../../lib/dom.js";
import { createBars } from "./bars.js";

const FEW_SYMBOLS = 60; // which can be drawn large

function panel(name, content) {
  const heading = h("h2", { class: "tt-heading" });
  const element = h("section", { class: "tt-train-panel", "aria-label": name }, heading, content);
  return { element, heading };
}

/** `symbols` is how many the words hold at the start. */
export function createPanels(model, plot, symbols) {
  const bars = createBars();
  const scrolling = (name, look) =>
    h("div", { class: look, role: "group", "aria-label": name, tabindex: 0 });
  const words = scrolling("Symbols", `tt-corpus-words ${symbols <= FEW_SYMBOLS ? "tt-few" : ""}`);
  const entries = scrolling("Entries", "tt-entries");
  const panels = {
    words: panel("Words", words),
    bars: panel("Candidates", bars.element),
    entries: panel("Vocabulary", entries),
    plot: panel("Progress", plot.element),
  };
  const all = Object.values(panels).map(({ element }) => element);
  return {
    element: h("div", { class: "tt-train-scene", "data-model": model }, all),
    bars,
    words,
    entries,
    plot,
    /** @param {Record<keyof typeof panels, string>} headings */
    name(headings) {
      for (const [key, text] of Object.entries(headings)) panels[key].heading.textContent = text;
    },
    saveBars: () => bars.save(panels.bars.heading.textContent),
  };
}
