// Buttons that step from one disagreement between the tokenizers to the next.

import { button, count, h, number } from "../../lib/dom.js";
import { countBelow } from "./cells.js";

/** @import { Span } from "./cells.js" */

/**
 * @param {() => Span} inSight after scrolling away, stepping goes on from there
 * @param {(at: number) => void} onStep
 */
export function createStepper(inSight, onStep) {
  /** @type {number[]} */
  let places = [];
  /** @type {number | null} */
  let current = null;
  const label = h("span", { class: "tt-small", role: "status" });
  const buttons = [
    button("‹", () => step(-1), { "aria-label": "Previous disagreement" }),
    button("›", () => step(1), { "aria-label": "Next disagreement" }),
  ];

  /** Past either end it goes round. */
  function step(/** @type {1 | -1} */ direction) {
    const [top, bottom] = inSight();
    const from = current !== null && top <= current && current < bottom ? current : top - 0.5;
    const index = direction > 0 ? countBelow(places, from + 0.5) : countBelow(places, from) - 1;
    onStep(places[(index + places.length) % places.length]);
  }

  return {
    element: h("span", { class: "tt-bar tt-stepper" }, buttons[0], buttons[1], label),
    /**
     * @param {number[]} disagreements
     * @param {number | null} at the character that was picked
     * @param {Span} [word] the word round it
     */
    update(disagreements, at, word) {
      places = disagreements;
      const inWord = word && places.find((place) => word[0] <= place && place < word[1]);
      current = at !== null && places.includes(at) ? at : (inWord ?? at);
      const position = current === null ? 0 : places.indexOf(current) + 1;
      const all = places.length ? count(places.length, "disagreement") : "They all cut it alike.";
      label.textContent = position ? `${number(position)} of ${all}` : all;
      for (const each of buttons)
        each.hidden = !places.length || (places.length === 1 && position > 0);
    },
  };
}
