// Small parts that Compare's views share.

import { h, setChildren } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";

/** A titled card. `controls` go in the title's row. */
export function card(title, controls, ...content) {
  return h(
    "section",
    { class: "tt-card tt-stack", "aria-label": title },
    h("div", { class: "tt-bar" }, h("h2", { class: "tt-heading" }, title), controls),
    content,
  );
}

export function smallPrint(...content) {
  return h("p", { class: "tt-muted tt-small" }, content);
}

/** Controls at the far end of a bar. */
export function atEnd(...controls) {
  return h("span", { class: "tt-bar tt-push" }, controls);
}

/** Fill `element` with a notice for each message that is there, or hide it. */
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

/** Two select boxes, for the options `before` and `after`. */
export function createPairChoice(page) {
  const choose = () => page.set({ before: before.value, after: after.value });
  const before = selectBox("Before", choose);
  const after = selectBox("After", choose);
  return {
    element: h("span", { class: "tt-bar" }, "from", before, "to", after),
    update(names, pair) {
      before.set(names, pair[0]);
      after.set(names, pair[1]);
    },
  };
}
