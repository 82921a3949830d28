// Small parts that Compare's views share.

import { h, setChildren } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";

/** @import { Listed, PairView } from "../../contract/pages/compare/compared.js" */
/** @import { Child } from "../../lib/dom.js" */

/**
 * A titled card.
 * @param {string} title
 * @param {Child} controls these go in the title's row
 * @param {Child[]} content
 */
export function card(title, controls, ...content) {
  return h(
    "section",
    { class: "tt-card tt-stack", "aria-label": title },
    h("div", { class: "tt-bar" }, h("h2", { class: "tt-heading" }, title), controls),
    content,
  );
}

export function smallPrint(/** @type {Child[]} */ ...content) {
  return h("p", { class: "tt-muted tt-small" }, content);
}

/** Controls at the far end of a bar. */
export function atEnd(/** @type {Child[]} */ ...controls) {
  return h("span", { class: "tt-bar tt-push" }, controls);
}

/**
 * Fill `element` with a notice for each message that is there, or hide it.
 * @param {HTMLElement} element
 * @param {(string | false | null | undefined)[]} messages
 */
export function notices(element, messages, { bad = false } = {}) {
  const shown = messages.filter(Boolean);
  element.hidden = !shown.length;
  if (element.textContent === shown.join("")) return; // a screen reader would say it again
  const look = bad ? { class: "tt-notice tt-bad", role: "alert" } : { class: "tt-notice tt-small" };
  setChildren(
    element,
    shown.map((message) => h("p", look, message)),
  );
}

/**
 * What an option calls the tokenizer that a view calls `name`.
 * @param {Listed[]} compared
 * @param {string | null} name
 */
export function keyOf(compared, name) {
  return compared.find((each) => each.name === name)?.key;
}

/** The tokenizers as the options of a select box. */
export function tokenizerOptions(/** @type {Listed[]} */ compared) {
  return compared.map(({ key, name }) => [key, name]);
}

/** Two select boxes, for the options `before` and `after`. */
export function createPairChoice(/** @type {import("./page.js").Page} */ page) {
  const before = selectBox("Before", choose);
  const after = selectBox("After", choose);
  function choose() {
    page.set({ before: before.value, after: after.value });
  }
  return {
    element: h("span", { class: "tt-bar" }, "from", before, "to", after),
    update(/** @type {Listed[]} */ compared, /** @type {PairView} */ pair) {
      before.set(tokenizerOptions(compared), keyOf(compared, pair.before));
      after.set(tokenizerOptions(compared), keyOf(compared, pair.after));
    },
  };
}
