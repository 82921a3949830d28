// What a tokenizer's files leave unsaid, and what else could be assumed. That stays with the tokenizer.

import { h, menu, setChildren } from "../lib/dom.js";
import { askPicker } from "./actions.js";
import { reservedNames } from "./catalogue.js";
import { addTokenizer, nameOf, ownTokenizer, saveTokenizer } from "./own.js";

/** @import { Description, Question } from "../contract/pages/picker.js" */

/** @param {(value: string) => void} use hears of the copy that stands in for a shared tokenizer */
export function createAssumptions(use) {
  const list = h("div", { class: "tt-stack tt-assumptions" });
  const element = menu("Assumptions", list);
  /** @type {Map<string, ReturnType<typeof createField>>} by the questions' keys */
  const fields = new Map();
  /** The tokenizer that is asked about. Its value changes when a shared one is copied. */
  let subject = { value: "", questions: /** @type {Question[]} */ ([]) };
  /** @type {Promise<unknown>} each change builds on the one before it */
  let lastChange = Promise.resolve();

  /**
   * Resolves to whether it loads with this. One that other visitors share is left as it is, and
   * this visitor gets a copy.
   * @param {typeof subject} whose
   * @param {Record<string, string>} change
   */
  async function assume(whose, change) {
    const { value } = whose;
    const own = ownTokenizer(value);
    const recipe = {
      ...(own ?? { files: [], base: value }),
      assume: { ...own?.assume, ...change },
    };
    const trial = { tokenizer: value, own: { [value]: { ...recipe, name: nameOf(value) } } };
    if (!(await askPicker("open", trial))) return false;
    if (own) {
      await saveTokenizer({ ...(ownTokenizer(value) ?? own), assume: recipe.assume });
    } else {
      whose.value = (await addTokenizer(`${value} (changed)`, recipe, await reservedNames())).key;
      if (whose === subject) use(whose.value);
    }
    return true;
  }

  function createField(/** @type {Question} */ { key, question, options, hint }) {
    const whose = subject;
    const choices = options.map(([value, text]) => h("option", { value }, text));
    const control = options.length
      ? h("select", { "aria-label": question }, choices)
      : h("textarea", { "aria-label": question, rows: 3, spellcheck: "false" });
    let inUse = "";
    let isTouched = false;
    control.addEventListener("input", () => {
      isTouched = true;
    });
    control.addEventListener("change", () => {
      const change = { [key]: control.value };
      lastChange = lastChange.then(async () => {
        // A text that was refused stays, to be put right.
        if (!(await assume(whose, change)) && options.length) control.value = inUse;
      });
    });
    const help = hint && h("span", { class: "tt-muted tt-small" }, hint);
    return {
      label: h("label", {}, question, control, help),
      /** What the visitor has put in the field is newer than any view. */
      show(/** @type {string} */ answer) {
        inUse = answer;
        if (!isTouched && control.value !== answer) control.value = answer;
      },
    };
  }

  /** The fields exist only while the menu is open, so that a page's editor is its first. */
  function draw() {
    const questions = element.open ? subject.questions : [];
    for (const [key, { label }] of fields) {
      if (questions.some((question) => question.key === key)) continue;
      fields.delete(key);
      label.remove();
    }
    for (const [index, question] of questions.entries()) {
      const field = fields.get(question.key) ?? createField(question);
      fields.set(question.key, field);
      if (!field.label.isConnected) list.insertBefore(field.label, list.children[index] ?? null);
      field.show(question.answer);
    }
  }

  /** There is no description while a tokenizer loads. Its questions stay meanwhile. */
  function show(/** @type {string} */ value, /** @type {Description | undefined} */ description) {
    if (value !== subject.value) {
      subject = { value, questions: [] };
      element.open = false;
      fields.clear();
      setChildren(list);
    }
    subject.questions = description?.assumptions ?? subject.questions;
    element.hidden = !subject.questions.length;
    draw();
  }

  element.addEventListener("toggle", draw);
  return { element, show };
}
