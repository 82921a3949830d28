// Aligned rows of tokens, the totals, and one word taken apart: on the page and in a saved copy.
// Data: `viz/render/compare/text.py`.

import { button, choice, h, setChildren } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { saveTokenRows } from "../../tokens/token-svg.js";
import { MODES } from "../../tokens/tokens.js";
import { atEnd, card, notices, smallPrint } from "./parts.js";
import { createRows } from "./rows.js";
import { totalsTable } from "./totals.js";
import { createWord } from "./word.js";

/**
 * @param {object} options
 * @param {(at: number) => void} options.onPick hears of a character in the word that was picked
 * @param {(page: number) => void} options.onPage
 * @param {(place: object) => void} [options.onPlace] hears of `show`, `step` and `predict`
 * @param {(name: string) => void} [options.onExplore]
 */
export function createTextResult({ onPick, onPage, onPlace = () => {}, onExplore = null }) {
  const refusals = h("div", { class: "tt-stack" });
  const modes = choice("Show tokens as", MODES, (show) => {
    mode = show;
    onPlace({ show: show === "text" ? null : show });
    draw(word.place);
  });
  const pager = createPager(onPage);
  const rows = createRows((at, byPointer) => {
    onPick(at);
    if (byPointer) word.reveal();
  });
  const key = smallPrint(
    h("span", { class: "tt-cut-sign" }),
    " marks a cut that not all of them make. Click a word to take it apart.",
  );
  const controls = [key, atEnd(pager.element, modes, button("Save SVG", saveRows))];
  const tokens = card("Tokens", controls, rows.element);
  const totals = h("div", { class: "tt-card" });
  const word = createWord(onPlace);
  let view = null;
  let mode = "text";

  function saveRows() {
    const labelled = view.rows.map((cells, index) => ({
      label: view.totals[index].name,
      tokens: cells.flatMap((cell) => cell.tokens),
    }));
    saveTokenRows("comparison.svg", labelled, { mode });
  }

  function draw(place) {
    modes.select(mode);
    rows.show(view, mode);
    word.show(view.word, mode, place);
  }

  return {
    element: h("div", { class: "tt-stack" }, refusals, tokens, totals, word.element),
    /** `place` has the link's `show`, `step` and `predict`. */
    show(next, place) {
      if (next === view) return;
      view = next;
      mode = place.show ?? "text";
      notices(refusals, view.refusals, { bad: true });
      tokens.hidden = totals.hidden = !view.totals.length;
      pager.update(view.page, view.pages);
      setChildren(totals, totalsTable(view.totals, onExplore));
      draw(place);
    },
    dispose() {
      rows.dispose();
      word.stop();
    },
  };
}
