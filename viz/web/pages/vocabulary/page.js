// The Vocabulary page: a search, its results, one token's card, and two plots.
// Its data comes from `viz/pages/vocabulary.py`.

import { createChart } from "../../lib/chart.js";
import { choice, h, setChildren } from "../../lib/dom.js";
import { shareMenu } from "../../lib/share.js";
import { createResults } from "./results.js";
import { roleRow } from "./roles.js";
import { createSearchBar } from "./search-bar.js";
import { tokenCard } from "./token-card.js";

/** @import { VocabularyView } from "../../contract/pages/vocabulary.js" */
/** @import { Card, Outline } from "../../contract/render/vocabulary.js" */
/** @import { DrawnPage, Page } from "../../shell/page.js" */

const TABS = { tokens: "Tokens", merges: "Merges", bytes: "Byte table" };

/**
 * @param {string} title
 * @param {string} fileName
 */
function createPlot(title, fileName) {
  const chart = createChart({ label: title, fileName });
  chart.save.classList.add("tt-push");
  const heading = h(
    "div",
    { class: "tt-bar" },
    h("h3", { class: "tt-heading" }, title),
    chart.save,
  );
  return { ...chart, element: h("section", { class: "tt-card tt-stack" }, heading, chart.element) };
}

/**
 * @param {HTMLElement} root
 * @param {Page<"vocabulary">} page
 * @returns {DrawnPage<"vocabulary">}
 */
export function create(root, page) {
  const select = (/** @type {{ id?: number | null }} */ { id }) => page.set({ id });
  const explore = (/** @type {string} */ text) => page.open("explore", { text });
  const searchBar = createSearchBar(page);
  const results = createResults(page, select);
  const lengths = createPlot("Tokens by length", "tokens-by-length.svg");
  const scripts = createPlot("Tokens by script", "tokens-by-script.svg");
  const toolbar = h("div", { class: "tt-bar tt-toolbar" });
  const list = h("section", { class: "tt-card tt-stack" }, searchBar.element, results.element);
  const card = h("section", { class: "tt-card tt-stack tt-token-card", "aria-label": "Token" });
  const plots = h("div", { class: "tt-plots" }, lengths.element, scripts.element);
  root.append(h("div", { class: "tt-vocabulary" }, toolbar, list, card, plots));
  page.tools.append(shareMenu(page));

  /** @type {VocabularyView} */
  let drawn = {};
  /** @type {{ select(tab: string): void } | undefined} */
  let tabs;

  function drawOutline(/** @type {Outline} */ outline) {
    const names = Object.fromEntries(outline.tabs.map((name) => [name, TABS[name]]));
    const buttons = choice("List", names, (view) =>
      page.set({ view: /** @type {Outline["tabs"][0]} */ (view) }),
    );
    tabs = buttons;
    const heading =
      outline.tabs.length > 1 ? buttons : h("h3", { class: "tt-heading" }, TABS.tokens);
    setChildren(toolbar, heading, roleRow(outline.roles, select));
    lengths.draw(outline.lengthFigure);
    scripts.draw(outline.scriptFigure);
  }

  /**
   * @param {Card} shown
   * @param {Outline} outline
   */
  function drawCard(shown, outline) {
    const hadFocus = card.contains(document.activeElement);
    setChildren(card, tokenCard(shown, outline, select, explore));
    card.scrollTop = 0;
    if (hadFocus) card.querySelector("h3")?.focus({ preventScroll: true });
  }

  /**
   * @param {VocabularyView} view
   * @param {boolean} settled
   */
  function update(view, settled) {
    const { outline } = view;
    toolbar.hidden = !outline;
    plots.hidden = !outline;
    if (outline && outline !== drawn.outline) drawOutline(outline);
    tabs?.select(page.options.view);
    searchBar.update(outline, settled);
    results.update(view);
    card.hidden = !view.card;
    if (outline && view.card && view.card !== drawn.card) drawCard(view.card, outline);
    drawn = { outline: outline ?? drawn.outline, card: view.card };
  }

  function dispose() {
    lengths.dispose();
    scripts.dispose();
  }

  return { update, dispose };
}
