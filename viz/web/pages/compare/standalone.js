// A comparison that needs no server. Data: `viz/render/compare/offline.py`.

import { button, h, number } from "../../lib/dom.js";
import { unpack } from "../../lib/unpack.js";
import { linkHover } from "../../tokens/hover.js";
import { notices } from "./parts.js";
import { createTextResult } from "./text-result.js";

/** @import { SavedComparison } from "../../contract/render/compare/offline.js" */
/** @import { WordView } from "../../contract/render/compare/word.js" */

/**
 * The result is an element, with `savePicture()` and `dispose()`.
 * @param {SavedComparison} saved
 * @param {{ onPick?: (word: WordView) => void }} options
 */
export function comparisonView({ view, words, playedCharacters, opening }, { onPick } = {}) {
  /** @type {import("./text-result.js").Standing} */
  const place = { ...opening };
  const limit = h("div", { hidden: true });
  const result = createTextResult({
    onPick(at) {
      Object.assign(place, { at, step: null });
      const word = show();
      if (word) onPick?.(word);
    },
    onPlace: (changed) => Object.assign(place, changed),
  });

  function show() {
    const at = place.at ?? -1;
    const word = words.find(({ span }) => span[0] <= at && at < span[1]) ?? null;
    const first = `the first ${number(playedCharacters)} characters`;
    notices(limit, [at >= 0 && !word && `This copy can take apart only the words in ${first}.`]);
    result.show(view, word, place);
    return word;
  }

  const element = h("div", { class: "tt-stack" }, result.element, limit);
  linkHover(element);
  show();
  return Object.assign(element, { savePicture: result.savePicture, dispose: result.dispose });
}

/**
 * @param {HTMLElement} root
 * @param {string} packed
 */
export async function start(root, packed) {
  const view = comparisonView(await unpack(packed));
  const header = h(
    "header",
    { class: "tt-bar" },
    h("h1", {}, "Tokenizers side by side"),
    h("span", { class: "tt-muted tt-small tt-push" }, "tokentrace"),
    button("Save SVG", view.savePicture),
  );
  root.append(h("div", { class: "tt-stack" }, header, view));
}
