// What a tokenizer's files leave unsaid, and the other answers. An answer belongs to its tokenizer.

import { h, menu, setChildren } from "../lib/dom.js";
import { act } from "./actions.js";
import { reservedNames } from "./catalogue.js";
import { addTokenizer, ownTokenizer, saveTokenizer } from "./own.js";

/** `use(name)` hears of the tokenizer that an answer gives. */
export function createAssumptions(use) {
  const questions = h("div", { class: "tt-stack tt-assumptions" });
  const element = menu("Assumptions", questions);
  let shown = null;

  /** A tokenizer that other visitors share is left as it is, and this visitor gets a copy. */
  async function answer(name, key, value) {
    const own = ownTokenizer(name);
    const recipe = {
      ...(own ?? { files: [], base: name }),
      answers: { ...own?.answers, [key]: value },
    };
    const trial = { page: "picker", action: "open", state: { tokenizer: [name] } };
    if (!(await act({ ...trial, own: { [name]: recipe } }))) return show(shown);
    if (own) await saveTokenizer({ ...own, ...recipe });
    const result = own
      ? name
      : await addTokenizer(`${name} (changed)`, recipe, await reservedNames());
    if (shown?.name === name) use(result);
  }

  function question(name, { key, question: label, options, answer: value, hint }) {
    const onchange = () => answer(name, key, control.value);
    const choices = options.map(([each, text]) => h("option", { value: each }, text));
    const control = options.length
      ? h("select", { onchange, "aria-label": label }, choices)
      : h("textarea", { onchange, "aria-label": label, rows: 3, spellcheck: "false" });
    control.value = value;
    return h("label", {}, label, control, hint && h("span", { class: "tt-muted tt-small" }, hint));
  }

  /** The fields exist only while the menu is open, so that a page's editor is its first. */
  function draw(isOpen) {
    setChildren(questions, isOpen && shown.assumptions.map((each) => question(shown.name, each)));
  }

  function show(description) {
    const focused = [...questions.children].findIndex((each) =>
      each.contains(document.activeElement),
    );
    shown = description;
    element.hidden = !description?.assumptions.length;
    const stayOpen = element.open && focused >= 0 && !element.hidden;
    draw(stayOpen);
    element.open = stayOpen;
    if (stayOpen) /** @type {HTMLLabelElement} */ (questions.children[focused])?.control.focus();
  }

  element.addEventListener("toggle", () => {
    if (element.open !== questions.hasChildNodes()) draw(element.open);
  });
  return { element, show };
}
