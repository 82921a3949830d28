// A comparison that needs no server. Data: `viz/render/compare/offline.py`.

import { button, h, number } from "../../lib/dom.js";
import { linkHover } from "../../tokens/hover.js";
import { notices } from "./parts.js";
import { createTextResult } from "./text-result.js";

/** @import { SavedComparison } from "../../contract/render/compare/offline.js" */
/** @import { Hooks } from "../../embed/mount.js" */

/**
 * @param {HTMLElement} root
 * @param {SavedComparison} saved
 * @param {Hooks} hooks
 */
export function start(root, { view, words, playedCharacters, opening }, { onSelect } = {}) {
  /** @type {import("./text-result.js").Standing} */
  const place = { ...opening };
  const limit = h("div", { hidden: true });
  const result = createTextResult({
    onPick(at) {
      Object.assign(place, { at, step: null });
      const word = show();
      if (word) onSelect?.({ text: word.text, span: word.span });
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

  const header = h(
    "header",
    { class: "tt-bar" },
    h("h1", {}, "Tokenizers side by side"),
    h("span", { class: "tt-muted tt-small tt-push" }, "tokentrace"),
    button("Save SVG", result.savePicture),
  );
  root.append(h("div", { class: "tt-stack" }, header, result.element, limit));
  linkHover(root);
  show();
}
