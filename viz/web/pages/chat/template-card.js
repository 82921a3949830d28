// The template's source, with numbered lines that can be lit. A textarea lies over a copy of them.

import { h, patchChildren, reveal } from "../../lib/dom.js";

/** @import { TemplateView } from "../../contract/render/chat.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @typedef {number | null | undefined} Line from 1 */

// A longer template is one block with no numbers, which keeps typing quick.
const MOST_LINES = 3000;

/**
 * @param {object} options
 * @param {(source: string) => void} [options.onInput] without it the template can only be read
 * @param {(line: number | null) => void} options.onPoint hears of the line under the pointer
 * @param {Child} [options.tools] go in the heading's row
 */
export function createTemplateCard({ onInput, onPoint, tools }) {
  const lines = h("div", { class: "tt-template-lines", "aria-hidden": "true" });
  const field = h("textarea", {
    "aria-label": "Template source",
    readonly: !onInput,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    oninput() {
      source = field.value.toWellFormed();
      drawLines();
      onInput?.(source);
    },
  });
  const box = h("div", { class: "tt-template" }, h("div", {}, lines, field));
  const origin = h("span", { class: "tt-muted tt-small" });
  const element = h(
    "section",
    { class: "tt-card tt-stack tt-template-card", "aria-label": "Template" },
    h(
      "div",
      { class: "tt-bar" },
      h("h2", { class: "tt-heading" }, "Template"),
      origin,
      h("span", { class: "tt-bar tt-push" }, tools),
    ),
    box,
  );
  let source = "";
  /** @type {Line} */
  let pointed = null;

  function drawLines() {
    const texts = field.value.split("\n");
    const numbered = texts.length <= MOST_LINES;
    lines.classList.toggle("tt-with-numbers", numbered);
    patchChildren(
      lines,
      (numbered ? texts : [field.value]).map((text) => h("div", {}, `${text}\n`)),
    );
  }

  function mark(/** @type {string} */ look, /** @type {Line} */ line) {
    lines.querySelector(`.${look}`)?.classList.remove(look);
    const row = line && lines.classList.contains("tt-with-numbers") && lines.children[line - 1];
    if (!row) return;
    row.classList.add(look);
    if (!box.matches(":hover") && !field.matches(":focus")) reveal(box, row);
  }

  function point(/** @type {number | null} */ line) {
    if (line === pointed) return;
    pointed = line;
    onPoint(line);
  }

  field.addEventListener("pointermove", ({ clientY }) => {
    const index = [...lines.children].findIndex(
      (row) => row.getBoundingClientRect().bottom > clientY,
    );
    point(index < 0 ? null : index + 1);
  });
  field.addEventListener("pointerleave", () => point(null));

  return {
    element,
    light: (/** @type {Line} */ line) => mark("tt-line-lit", line),
    markFault: (/** @type {Line} */ line) => mark("tt-line-fault", line),
    update(/** @type {TemplateView} */ template, settled = true) {
      if (template.standIn) origin.textContent = "our own ChatML";
      else origin.textContent = template.name ? "from the tokenizer" : "yours";
      if (!settled || template.source === source) return;
      source = field.value = template.source;
      drawLines();
    },
  };
}
