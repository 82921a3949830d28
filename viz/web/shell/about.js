// What there is to say of a picked tokenizer: in sight if it calls for action, or else in a menu.

import { button, h, setChildren } from "../lib/dom.js";
import { askPicker } from "./actions.js";
import { choices } from "./catalogue.js";

/** @import { Description } from "../contract/pages/picker.js" */

/** The content of the menu behind a tokenizer's name. */
export function aboutOf(/** @type {Description} */ { key, name, summary, notes }) {
  const listed = choices().find(({ value }) => value === key);
  return h(
    "div",
    { class: "tt-tokenizer-notes tt-stack tt-small" },
    h("p", {}, h("strong", {}, name), h("br"), summary),
    listed && listed.about !== summary && h("p", { class: "tt-muted" }, listed.about),
    notes.map((note) => h("p", {}, note)),
  );
}

/** A line for each tokenizer that has warnings. Among several, it says whose they are. */
export function warningsOf(/** @type {Description[]} */ all, /** @type {boolean} */ isMany) {
  return all
    .filter(({ warnings }) => warnings.length)
    .map(({ name, warnings }) =>
      h("p", { class: "tt-notice tt-small" }, isMany && `${name}: `, warnings.join(" ")),
    );
}

/** The buttons that download a tokenizer. They stand in the Share menu. */
export function createDownloads() {
  const caveat = h("p", { class: "tt-notice tt-small" });
  let tokenizer = "";
  const element = h(
    "div",
    { class: "tt-stack tt-downloads", hidden: true },
    h("p", { class: "tt-heading" }, "Download the tokenizer"),
    button("tokenizer.json", () => askPicker("file", { tokenizer })),
    button("The whole folder, as a zip", () => askPicker("folder", { tokenizer }), {
      title: "The folder adds the roles and the chat template.",
    }),
    caveat,
  );
  function show(/** @type {Description | undefined} */ description) {
    element.hidden = !description;
    tokenizer = description?.key ?? "";
    setChildren(caveat, description?.differences.join(" "));
    caveat.hidden = !caveat.textContent;
  }
  return { element, show };
}
