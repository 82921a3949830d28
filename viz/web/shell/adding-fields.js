// The three tabs of the dialog that adds a tokenizer.

import { button, h, setChildren } from "../lib/dom.js";
import { brought } from "./dropped.js";

/**
 * @import { Attributes, Child } from "../lib/dom.js"
 * @import { Brought } from "./dropped.js"
 */

// A browser takes many seconds to lay out a longer text, so it is added without being shown.
const LONGEST_SHOWN = 500_000;
const KINDS =
  "A tokenizer.json, a SentencePiece .model, a GGUF model, a tekken.json, a rank file, " +
  "or a vocabulary with its merges. Bring the config files too, for roles and the chat template.";

/** Panels of which one shows, with the tabs that choose it. */
function tabbed(/** @type {Record<string, Child>} */ panels) {
  const titles = Object.keys(panels);
  const tabs = titles.map((title) => button(title, () => select(title), { role: "tab" }));
  const panel = h("div", { role: "tabpanel", class: "tt-stack" });
  function select(/** @type {string} */ title) {
    for (const tab of tabs) tab.ariaSelected = String(tab.textContent === title);
    panel.ariaLabel = title;
    setChildren(panel, panels[title]);
  }
  select(titles[0]);
  return [h("div", { role: "tablist", class: "tt-choice" }, tabs), panel];
}

function fileField(/** @type {Attributes} */ more, /** @type {(files: Brought[]) => void} */ take) {
  const field = h("input", { type: "file", ...more });
  field.addEventListener("change", () => {
    const files = [...(field.files ?? [])];
    field.value = "";
    take(files.map(brought));
  });
  return field;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} submit
 * @param {(text: string) => void} onSubmit
 */
function form(label, field, submit, onSubmit) {
  function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    if (field.value.trim()) onSubmit(field.value);
  }
  const send = h("button", { type: "submit", class: "tt-button tt-primary" }, submit);
  const labelled = h("label", {}, label, field);
  return h("form", { class: "tt-stack", onsubmit }, labelled, h("div", {}, send));
}

/**
 * @param {object} on
 * @param {(files: Brought[]) => void} on.files hears of files, and of a paste as one with no name
 * @param {(files: Brought[]) => void} on.folder hears of all the files in a folder
 * @param {(text: string) => void} on.hubId
 */
export function createAddingFields(on) {
  const name = h("input", { type: "text", placeholder: "Optional" });
  const named = h("label", {}, "Name", name);
  const files = fileField({ multiple: true, "aria-label": "Files" }, on.files);
  const chooseFolder = () => fileField({ webkitdirectory: true }, on.folder).click();
  const pasted = h("textarea", { rows: 9, spellcheck: "false", placeholder: '{"a": 0, "b": 1}' });
  const hubId = h("input", { type: "text", placeholder: "google-bert/bert-base-cased" });

  function paste(/** @type {string} */ text) {
    on.files([{ path: "", open: async () => new Blob([text]) }]);
  }
  pasted.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    paste(text);
  });

  const invitation = h("strong", {}, "Drop files or a folder here, or choose files");
  const elements = tabbed({
    Upload: [
      named,
      h("label", { class: "tt-drop" }, invitation, files),
      h("p", { class: "tt-muted tt-small" }, KINDS),
      h("div", {}, button("Choose a model's folder", chooseFolder)),
    ],
    Paste: [named, form("The file's content", pasted, "Add", paste)],
    "Hugging Face Hub": form("A model's id, or the address of its page", hubId, "Open", on.hubId),
  });
  return { elements, name, pasted };
}
