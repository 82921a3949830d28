// The Examples menu.

import { button, h, menu, setChildren } from "./dom.js";

/**
 * The result has `element` and `update(examples)`, which maps labels to what `onPick` is given.
 * @template Example
 * @param {(example: Example) => unknown} onPick
 */
export function createExamples(onPick) {
  const list = h("div", { class: "tt-bar tt-example-list" });
  const element = menu("Examples", list);
  let drawn = "";

  function pick(/** @type {Example} */ example) {
    element.open = false;
    element.querySelector("summary")?.focus();
    onPick(example);
  }

  return {
    element,
    update(/** @type {Record<string, Example>} */ examples) {
      if (drawn === JSON.stringify(examples)) return;
      drawn = JSON.stringify(examples);
      setChildren(
        list,
        Object.entries(examples).map(([label, each]) => button(label, () => pick(each))),
      );
    },
  };
}
