// The template's source, with numbered lines that can be lit. A textarea lies over a copy of them.

import { h, patchChildren, reveal } from "../../lib/dom.js";

// A longer template is one block with no numbers, which keeps typing quick.
const MOST_LINES = 3000;

/**
 * `onInput(source)` hears of each edit; without it the template can only be read.
 * `onPoint(line)` hears of the line under the pointer, from 1. `tools` go in the heading's row.
 */
export function createTemplateCard({ onInput = null, onPoint, tools = [] }) {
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
      onInput(source);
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
  let source = null;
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

  function mark(look, line) {
    lines.querySelector(`.${look}`)?.classList.remove(look);
    const row = line && lines.classList.contains("tt-with-numbers") && lines.children[line - 1];
    if (!row) return;
    row.classList.add(look);
    if (!box.matches(":hover") && document.activeElement !== field) reveal(box, row);
  }

  function point(line) {
    if (line === pointed) return;
    pointed = line;
    onPoint(line);
  }

  field.addEventListener("pointermove", ({ clientX, clientY }) => {
    const row = document.elementsFromPoint(clientX, clientY).find((e) => e.parentNode === lines);
    point(row ? [...lines.children].indexOf(row) + 1 : null);
  });
  field.addEventListener("pointerleave", () => point(null));

  return {
    element,
    get source() {
      return source;
    },
    light: (line) => mark("tt-line-lit", line),
    markFault: (line) => mark("tt-line-fault", line),
    update(template, settled = true) {
      if (template.standIn) origin.textContent = "our own ChatML";
      else origin.textContent = template.name ? "from the tokenizer" : "yours";
      if (!settled || template.source === source) return;
      source = field.value = template.source;
      drawLines();
    },
  };
}
