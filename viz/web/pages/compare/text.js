// Compare on a text. Data: `viz/pages/compare/text.py`.

import { button, h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createExamples } from "../../lib/examples.js";
import { createTextOpener } from "../../lib/text-file.js";
import { keyOf } from "./parts.js";
import { createTextResult } from "./text-result.js";

/**
 * @param {import("./page.js").Page} page
 * @param {import("./page.js").Light} light
 * @returns {import("./page.js").View}
 */
export function createTextView(page, light) {
  /** @type {import("../../contract/pages/compare/compared.js").Listed[]} */
  let compared = [];
  const element = h("div", { class: "tt-stack tt-compare-text" });
  const opener = createTextOpener({
    dropOn: element,
    onText(text, name) {
      page.replace({ text, page: null }, `The text is now that of ${name}.`);
      result.scrollTo(0);
    },
    onRefuse: (message) => page.notify(message, { bad: true }),
  });
  const editor = createEditor({
    label: "Text to compare on",
    caption: ["Type or paste any text here, or ", opener],
    onInput: (text) => page.set({ text }),
    onPoint: (span) => light(span && { span, sequence: 0 }),
    onCaret: ([at]) => result.follow(at),
  });
  const examples = createExamples((/** @type {string} */ text) => {
    page.push({ text, page: null });
    result.scrollTo(0);
  });
  const result = createTextResult({
    onPick: (at) => page.set({ at }),
    onPlace: page.note,
    onExplore: (name) =>
      page.open("explore", { tokenizer: keyOf(compared, name), text: editor.text, special: false }),
  });
  result.element.hidden = true;
  element.append(editor.element, result.element);

  return {
    element,
    controls: [examples.element, editor.escapes],
    saves: [
      button("Save as an HTML page", () => page.act("save_page")),
      button("Save the tokens in sight as SVG", result.savePicture),
    ],
    onLight: (place) => editor.mark("lit", place ? [place.span] : []),
    update(view, settled) {
      if (view.kind !== "text") return;
      compared = view.compared;
      editor.sync(page.options.text ?? "", settled);
      examples.update(view.examples);
      if (view.error || view.result) result.element.hidden = !view.result;
      result.element.classList.toggle("tt-outdated", !view.result);
      if (!view.result) return;
      result.show(view.result, view.picked, page.options);
      const caret = editor.caret;
      if (caret?.[0]) result.follow(caret[0]);
    },
    dispose: result.dispose,
  };
}
