// The Examples menu.

import { button, h, menu, setChildren } from "./dom.js";

/** The result has `element` and `update(examples)`, which maps labels to what `onPick` is given. */
export function createExamples(onPick) {
  const list = h("div", { class: "tt-bar tt-example-list" });
  const element = menu("Examples", list);
  let drawn = null;

  function pick(example) {
    element.open = false;
    element.querySelector("summary").focus();
    onPick(example);
  }

  return {
    element,
    update(examples) {
      if (drawn === JSON.stringify(examples)) return;
      drawn = JSON.stringify(examples);
      const entry = ([label, example]) => button(label, () => pick(example));
      setChildren(list, Object.entries(examples).map(entry));
    },
  };
}
