// The controls that choose, replace and restore the template.

import { button, once } from "../../lib/dom.js";
import { fileButton } from "../../lib/file-button.js";
import { selectBox } from "../../lib/select-box.js";

/** @import { Page, View } from "../../shell/page.js" */

const LARGEST_FILE = 4_000_000; // a tokenizer_config.json lists its added tokens too

export function createTemplateTools(/** @type {Page<"chat">} */ page) {
  const names = selectBox("Named template", (named) => page.push({ named }));
  const restore = button(
    "Restore",
    once(() => page.replace({ template: null }, "Restored the tokenizer's template.")),
  );
  const upload = fileButton("Upload", open);
  upload.querySelector("input")?.setAttribute("aria-label", "Upload a template");

  async function open(/** @type {File} */ file) {
    if (file.size > LARGEST_FILE)
      return page.notify(`${file.name} is too large for a template.`, { bad: true });
    page.replace({ template: await file.text() }, `The template is now ${file.name}.`);
  }

  function update(/** @type {View<"chat">} */ view) {
    restore.hidden = page.options.template == null;
    names.hidden = view.names.length < 2 || !restore.hidden;
    if (!names.hidden) names.set(view.names, view.template.name);
  }

  return { elements: [names, restore, upload], open, update };
}
