// How to train: the model and the amount in sight, or for a review the course; the rest in a menu.

/** @import { Course, Rules, TrainView } from "../../contract/pages/train.js" */
/** @import { Attributes, Child } from "../../lib/dom.js" */
/** @import { Page } from "../../shell/page.js" */

import { button, choice, h, menu } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";
import { createPicker } from "../../shell/picker.js";

const MODELS = { bpe: "BPE", wordpiece: "WordPiece", unigram: "Unigram" };
const SPLITS = { whitespace: "Whitespace", gpt2: "GPT-2", none: "None", regex: "Regex" };
const SYMBOLS = { characters: "Characters", bytes: "Bytes" };
const TIES = [
  ["first", "The first in the corpus (minbpe)"],
  ["greatest", "The greatest (CS336, subword-nmt)"],
  ["lowest_ids", "The lowest ids (Hugging Face)"],
];
const ANY_TIE = ["", "Any of them is right"];
const FIRST_REGEX = "\\s?\\w+";

/**
 * @param {"label" | "div"} tag
 * @param {Child} label
 * @param {Child[]} controls
 */
function labelled(tag, label, ...controls) {
  return h(tag, { class: "tt-train-option" }, h("span", {}, label), controls);
}

/**
 * A field that keeps what is being typed in it, and shows the value in use once it is left.
 * @param {Attributes} attributes
 * @param {(field: HTMLInputElement) => unknown} onInput
 */
function field(attributes, onInput) {
  const input = h("input", { spellcheck: "false", autocapitalize: "off", ...attributes });
  let inUse = "";
  input.addEventListener("input", () => onInput(input));
  input.addEventListener("blur", () => {
    if (input.closest("[aria-busy=true]") === null) input.value = inUse;
  });
  function show(/** @type {string | number | null} */ value) {
    inUse = String(value ?? "");
    if (document.activeElement !== input) input.value = inUse;
  }
  return Object.assign(input, { show });
}

function rulesText(/** @type {Rules} */ { split, symbols, suffix, special, ties }) {
  return JSON.stringify([split, symbols, suffix, special, ties]);
}

/**
 * @param {Page<"train">} page
 * @param {Element} escapes
 */
export function createOptions(page, escapes) {
  /** @type {Course[]} */
  let courses = [];
  let isSized = false; // Unigram trains to a size, and the others for a number of merges

  const model = choice("Model", MODELS, (model) => page.set({ model }));
  const amountName = h("span");
  const amountField = field({ type: "number", min: 0 }, ({ valueAsNumber }) => {
    const typed = Math.min(Math.trunc(valueAsNumber), 1e9);
    if (typed >= 0) page.set(isSized ? { size: typed } : { merges: typed });
  });
  const amount = labelled("label", amountName, amountField);
  const course = selectBox("Course", (label) => {
    const chosen = courses.find((each) => each.label === label);
    if (chosen) page.push(chosen.rules);
  });

  const regex = field(
    { type: "text", placeholder: "Each match is a word", "aria-label": "Regex" },
    ({ value }) => value && page.set({ split: value }),
  );
  const split = choice("Split", SPLITS, (value) =>
    page.set({ split: value === "regex" ? regex.value || FIRST_REGEX : value }),
  );
  const symbols = choice("Symbols", SYMBOLS, (symbols) => page.set({ symbols }));
  const suffix = field({ type: "text", placeholder: "none, or such as </w>" }, ({ value }) =>
    page.set({ suffix: value }),
  );
  const ties = selectBox("Of pairs that tie", (rule) => page.set({ ties: rule || null }));
  const special = field({ type: "text", placeholder: "none, or such as <s> </s>" }, ({ value }) =>
    page.set({ special: value.match(/\S+/g) }),
  );
  const picker = createPicker((from) => page.set({ from }));
  const fromNothing = button("Start from nothing", () => page.set({ from: "" }));
  const add = button("Add your own", () => page.addTokenizer(([from]) => page.set({ from })));
  const ways = h("span", { class: "tt-bar" }, add, fromNothing);
  const base = labelled("div", "Extend a BPE tokenizer", picker.element, ways);

  const forAny = [
    labelled("div", "Split", split, regex),
    labelled("label", "Special tokens", special),
  ];
  const forBpe = [
    labelled("div", "Symbols", symbols),
    labelled("label", "End-of-word suffix", suffix),
    labelled("label", "Of pairs that tie", ties),
  ];
  const more = menu("Options", forAny[0], forBpe, forAny[1], base, escapes);
  const extending = h("span", { class: "tt-train-base tt-muted tt-small" });

  function showCourse(/** @type {Rules} */ rules) {
    const fitting = courses.find((each) => rulesText(each.rules) === rulesText(rules));
    const labels = courses.map(({ label }) => label);
    course.set([["", "Choose your course…"], ...labels], fitting?.label);
  }

  return {
    elements: [model, amount, course, more, extending],
    /** Only for a view that knows all that the visitor has done. */
    show(/** @type {TrainView} */ { settings, limits, ...view }) {
      const isCheck = settings.view === "check";
      const isRegex = settings.split === "regex" || !Object.hasOwn(SPLITS, settings.split);
      courses = view.courses;
      isSized = settings.model === "unigram";
      amountName.textContent = isSized ? "Size" : "Merges";
      amountField.max = String(limits.merges);
      amountField.show(isSized ? settings.size : settings.merges);
      model.select(settings.model);
      showCourse(settings);
      model.hidden = amount.hidden = isCheck;
      course.hidden = !isCheck;

      split.select(isRegex ? "regex" : settings.split);
      regex.hidden = !isRegex;
      if (isRegex) regex.show(settings.split);
      symbols.select(settings.symbols);
      suffix.show(settings.suffix);
      special.show(settings.special.join(" "));
      if (isCheck) ties.set([ANY_TIE, ...TIES], settings.ties);
      else ties.set(TIES, settings.ties ?? "first");

      // A tokenizer that is extended brings its own split, symbols and special tokens.
      for (const each of forAny) each.hidden = Boolean(settings.base);
      for (const each of forBpe) each.hidden = Boolean(settings.base) || settings.model !== "bpe";
      base.hidden = isCheck || settings.model !== "bpe";
      fromNothing.hidden = extending.hidden = !settings.base;
      extending.textContent = `Extending ${page.nameOf(settings.base)}`;
      picker.show(settings.base, "Tokenizer to extend", "Choose, or type a model's name");
    },
  };
}
