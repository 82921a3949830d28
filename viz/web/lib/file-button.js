// Ways to be given files: a button that asks for them, and a place to drop them.

import { h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * `onFiles(files)` hears of each choice, even of the same files again.
 * @param {Child} label
 * @param {(files: File[]) => unknown} onFiles
 * @param {Attributes} attributes
 */
export function filesButton(label, onFiles, attributes = {}, multiple = true) {
  const field = h("input", { type: "file", class: "tt-hidden", multiple });
  field.addEventListener("change", () => {
    const files = [...(field.files ?? [])];
    field.value = "";
    if (files.length) onFiles(files);
  });
  return h("label", { class: "tt-button tt-file-button", ...attributes }, label, field);
}

/**
 * The same for one file.
 * @param {Child} label
 * @param {(file: File) => unknown} onFile
 * @param {Attributes} attributes
 */
export function fileButton(label, onFile, attributes = {}) {
  return filesButton(label, ([file]) => onFile(file), attributes, false);
}

/**
 * Take files that are dropped on `element`, which is outlined while they are over it.
 * Dragged text is left to the browser.
 * @param {HTMLElement} element
 * @param {(files: File[], transfer: DataTransfer) => unknown} onFiles
 */
export function acceptDrops(element, onFiles) {
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("tt-dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("tt-dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("tt-dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles([...event.dataTransfer.files], event.dataTransfer);
  });
}
