// Terms that explain themselves on hover, focus or tap.

import { DEFINITIONS } from "./definitions.js";
import { h } from "./dom.js";

/** @typedef {keyof typeof DEFINITIONS} Term */

const MARGIN = 8;

// One bubble serves every term. As a popover it lies above dialogs, and Escape closes it.
/** @type {HTMLElement | null} */
let bubble = null;

function show(/** @type {Event} */ event) {
  const element = /** @type {HTMLElement} */ (event.currentTarget);
  const key = /** @type {Term} */ (element.dataset.term);
  bubble?.remove();
  bubble = h("div", { class: "tt-definition", role: "tooltip", popover: "auto" });
  bubble.append(h("strong", {}, key[0].toUpperCase() + key.slice(1)), ". ", DEFINITIONS[key]);
  element.closest("dialog, .tt")?.append(bubble);
  bubble.showPopover();

  const box = element.getBoundingClientRect();
  const fitsBelow = box.bottom + bubble.offsetHeight + MARGIN < innerHeight;
  const left = Math.min(box.left, innerWidth - bubble.offsetWidth - MARGIN);
  bubble.style.left = `${Math.max(MARGIN, left)}px`;
  bubble.style.top = `${fitsBelow ? box.bottom + 4 : box.top - bubble.offsetHeight - 4}px`;
  // A term that is redrawn under the pointer never reports that the pointer has left.
  addEventListener("scroll", hide, { once: true, capture: true });
  addEventListener("keydown", hide, { once: true, capture: true });
}

function hide() {
  bubble?.remove();
}

/**
 * A word with its definition attached. Keep it out of buttons, labels and summaries.
 * @param {Term} key
 * @param {string} text what to show, if that is not the key itself
 */
export function term(key, text = key) {
  /** @type {import("./dom.js").Attributes} */
  const attributes = {
    class: "tt-term",
    role: "term",
    tabindex: 0,
    "data-term": key,
    "aria-description": DEFINITIONS[key],
    onpointerenter: show,
    onfocus: show,
    onclick: show,
    onpointerleave: (event) => event.pointerType === "mouse" && hide(),
    onblur: hide,
  };
  return h("span", attributes, text);
}
