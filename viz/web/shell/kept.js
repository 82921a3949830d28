// The list of what this browser keeps, where the visitor can rename and remove it.

import { button, h, setChildren } from "../lib/dom.js";
import { restart } from "./address.js";
import { reservedNames } from "./catalogue.js";
import {
  cleanName,
  corpora,
  ownTokenizer,
  ownTokenizers,
  removeCorpus,
  removeTokenizer,
  renameTokenizer,
} from "./own.js";
import { removeEverything } from "./storage.js";

/** A button that asks once more before it acts. */
function removeButton(label, accessibleName, remove) {
  const sure = button("Remove for good", remove, { class: "tt-button tt-bad" });
  const first = button(label, () => {
    first.replaceWith(sure);
    sure.focus();
  });
  first.ariaLabel = accessibleName;
  return first;
}

/** `rename(name, next)` hears of a new name, or with null that a tokenizer or corpus is gone. */
export function keptList(rename) {
  const element = h("section", { class: "tt-kept tt-stack", "aria-label": "Kept in this browser" });

  function tokenizerRow({ name }) {
    const field = h("input", {
      type: "text",
      value: name,
      "aria-label": `Name of ${name}`,
      onchange: save,
    });
    async function save() {
      const next = cleanName(field.value);
      const isTaken =
        next !== name && (ownTokenizer(next) || (await reservedNames()).includes(next));
      field.setCustomValidity(isTaken ? "Another tokenizer has this name." : "");
      if (!field.reportValidity()) return;
      if (next && next !== name) {
        await renameTokenizer(name, next);
        rename(name, next);
      }
      draw();
    }
    async function remove() {
      await removeTokenizer(name);
      rename(name, null);
      draw();
    }
    return h("div", { class: "tt-bar" }, field, removeButton("Remove", `Remove ${name}`, remove));
  }

  function corpusRow({ name, key, size }) {
    async function remove() {
      await removeCorpus(key);
      rename(key, null);
      draw();
    }
    const label = h("span", {}, `${name} (a corpus, ${Math.ceil(size / 1024)} KB)`);
    return h("div", { class: "tt-bar" }, label, removeButton("Remove", `Remove ${name}`, remove));
  }

  async function startAfresh() {
    await removeEverything();
    restart();
  }

  function draw() {
    const about =
      "Your tokenizers, corpora and texts are kept in this browser, and are here when you come " +
      "back. The server holds them only while you use them, and shows them to nobody else.";
    setChildren(
      element,
      h("h3", { class: "tt-heading" }, "Kept in this browser"),
      h("p", { class: "tt-muted tt-small" }, about),
      ownTokenizers().map(tokenizerRow),
      corpora().map(corpusRow),
      h("div", {}, removeButton("Remove everything", "Remove everything", startAfresh)),
    );
  }

  draw();
  return element;
}
