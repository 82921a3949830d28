// A button that asks for a file.

import { h } from "./dom.js";

/** `onFile(file)` hears of each choice, even of the same file again. */
export function fileButton(label, onFile, attributes = {}) {
  function take() {
    const [file] = field.files;
    field.value = "";
    if (file) onFile(file);
  }
  const field = h("input", { type: "file", class: "tt-hidden", onchange: take });
  return h("label", { class: "tt-button tt-file-button", ...attributes }, label, field);
}
