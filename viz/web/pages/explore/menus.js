// The parts of Explore's menus, and where the menus stand.

import { button, h } from "../../lib/dom.js";

/** An entry of the Options menu, with a few words on what it does. */
export function explained(/** @type {HTMLElement} */ control, /** @type {string} */ words) {
  return h(
    "div",
    { class: "tt-option" },
    control,
    h("span", { class: "tt-muted tt-small" }, words),
  );
}

/**
 * A card that a button of the Options menu opens.
 * @param {string} label
 * @param {HTMLElement} card
 * @param {(open: boolean) => void} onToggle hears of the visitor's clicks
 */
export function createPanel(label, card, onToggle) {
  function toggle(/** @type {boolean} */ open) {
    opener.closest("details")?.removeAttribute("open");
    element.hidden = !open;
    onToggle(open);
  }
  const opener = button(label, () => toggle(true));
  const close = button("×", () => toggle(false), {
    class: "tt-close",
    "aria-label": `Close ${label}`,
  });
  const element = h("div", { class: "tt-panel", hidden: true }, card, close);
  card.hidden = false;
  return { element, opener };
}

/**
 * The menus stand in the picker's row. On a phone they would push the text box down, so there they
 * go in the result's `element`, which belongs under it.
 * @param {HTMLElement} pickerRow
 * @param {HTMLElement[]} menus
 */
export function placeMenus(pickerRow, menus) {
  const element = h("div", { class: "tt-bar tt-phone-menus" });
  const isPhone = matchMedia("(max-width: 720px)");
  const place = () => (isPhone.matches ? element : pickerRow).append(...menus);
  isPhone.addEventListener("change", place);
  place();
  return { element, dispose: () => isPhone.removeEventListener("change", place) };
}
