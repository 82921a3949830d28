// A select box of the corpora that this browser keeps, so that one can be used again.

import { selectBox } from "./select-box.js";

/**
 * Call `update(key)` with the corpus in use on each view. The box hides while there is no other.
 * @param {import("../shell/page.js").App} page
 * @param {(key: string) => unknown} onPick
 */
export function keptCorpora(page, onPick) {
  const element = selectBox("Kept corpora", (key) => key && onPick(key));
  element.hidden = true;

  function update(/** @type {string | null | undefined} */ inUse) {
    const others = page.corpora().filter(({ key }) => key !== inUse);
    const options = others.map(({ key, name, size }) => [
      key,
      `${name} (${Math.ceil(size / 1024)} KB)`,
    ]);
    element.set([["", "Use a kept corpus…"], ...options], "");
    element.hidden = !others.length;
  }

  return { element, update };
}
