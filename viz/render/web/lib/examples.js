// Texts to try, a button each.

import { button, h, setChildren } from "./dom.js";

/** The result has `element` and `update(examples)`, which maps labels to texts. */
export function createExamples(onPick) {
  const element = h("span", {
    class: "tt-bar tt-example-list",
    role: "group",
    "aria-label": "Examples",
  });
  let drawn = null;
  return {
    element,
    update(examples) {
      if (drawn === JSON.stringify(examples)) return;
      drawn = JSON.stringify(examples);
      const buttons = Object.entries(examples).map(([label, text]) =>
        button(label, () => onPick(text)),
      );
      setChildren(element, h("span", { class: "tt-muted tt-small" }, "Try"), buttons);
    },
  };
}
