// Compare on a text. Data: `viz/pages/compare/text.py`.

import { h } from "../../lib/dom.js";
import { createEditor } from "../../lib/editor.js";
import { createExamples } from "../../lib/examples.js";
import { notices } from "./parts.js";
import { createTextResult } from "./text-result.js";

/** @returns {import("./page.js").View} */
export function createTextView(page, light) {
  const editor = createEditor({
    label: "Text to compare on",
    onInput: (text) => page.set({ text }),
    onPoint: (span) => light(span && { span, sequence: 0 }),
  });
  const examples = createExamples((text) => page.push({ text }));
  const error = h("div");
  const result = createTextResult({
    onPick: (at) => page.set({ at }),
    onPage: (index) => page.set({ page: index + 1 }),
    onPlace: page.note,
    onExplore: (tokenizer) =>
      page.open("explore", { tokenizer, text: editor.text, special: false }),
  });
  result.element.hidden = true;

  return {
    element: h("div", { class: "tt-stack" }, editor.element, error, result.element),
    controls: [examples.element, editor.escapes],
    saves: { "Save as an HTML page": () => page.act("save_page") },
    onLight: (item) => editor.mark("lit", item ? [item.span] : []),
    update(content, settled) {
      editor.sync(page.options.text, settled);
      examples.update(content.examples);
      notices(error, [content.error], { bad: true });
      if (content.error || content.result) result.element.hidden = !content.result;
      result.element.classList.toggle("tt-outdated", !content.result);
      if (content.result) result.show(content.result, page.options);
    },
    dispose: result.dispose,
  };
}
