// Previous, next and a page number. It hides itself while there is only one page.

import { button, h, number } from "./dom.js";

/**
 * Pages count from 0, and show from 1. The result has `element` and `update(page, pages)`.
 * @param {(page: number) => unknown} onTurn
 */
export function createPager(onTurn) {
  let [page, pages] = [0, 1];
  const turnTo = (/** @type {number} */ target) =>
    onTurn(Math.max(0, Math.min(pages - 1, Math.trunc(target) || 0)));
  const field = h("input", {
    type: "number",
    min: 1,
    "aria-label": "Page",
  });
  field.addEventListener("change", () => turnTo(field.valueAsNumber - 1));
  const total = h("span", { class: "tt-muted tt-small" });
  const element = h(
    "span",
    { class: "tt-bar tt-pager", hidden: true },
    button("‹", () => turnTo(page - 1), { "aria-label": "Previous page" }),
    field,
    total,
    button("›", () => turnTo(page + 1), { "aria-label": "Next page" }),
  );
  return {
    element,
    update(/** @type {[number, number]} */ ...place) {
      [page, pages] = place;
      element.hidden = pages <= 1;
      field.valueAsNumber = page + 1;
      total.textContent = `of ${number(pages)}`;
    },
  };
}
