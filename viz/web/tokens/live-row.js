// A token row that follows typing. It is drawn in sections, and a key redraws only those that change.

import { h, patchChildren } from "../lib/dom.js";
import { rightToLeftStretches } from "./reading-order.js";
import { chipRow, laidOut } from "./tokens.js";

/** @import { ChipOptions, Token } from "./tokens.js" */

const SECTION_VIEWS = 24;

/** Right-to-left text is laid out as a whole. */
function inSections(/** @type {Token[]} */ views) {
  if (rightToLeftStretches(views.map((view) => view.text)).length) return [views];
  return [...Map.groupBy(views, (_, index) => Math.floor(index / SECTION_VIEWS)).values()];
}

function colouredTokens(/** @type {Token[]} */ views) {
  return views.flatMap((view) => view.tokens ?? view).filter((token) => !token.inserted).length;
}

/** The result has `element` and `draw(views, options)`, which takes what `tokenRow` does. */
export function createLiveRow(/** @type {string} */ label) {
  const element = chipRow(label, []);
  /** @type {string[]} */
  let drawn = []; // each section's data, as JSON

  function draw(/** @type {Token[]} */ views, /** @type {ChipOptions} */ options) {
    let hue = 0;
    drawn = inSections(views).map((section, index) => {
      const holder = element.children[index] ?? element.appendChild(h("span"));
      const data = JSON.stringify([section, options, hue]);
      if (data !== drawn[index]) patchChildren(holder, laidOut(section, { ...options, hue }));
      hue += colouredTokens(section);
      return data;
    });
    for (const spare of [...element.children].slice(drawn.length)) spare.remove();
    element.querySelector(".tt-chip")?.setAttribute("tabindex", "0");
  }

  return { element, draw };
}
