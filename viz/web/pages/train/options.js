// How to train: the model and the amount in sight, and the rest in a menu.

import { button, choice, h, menu } from "../../lib/dom.js";
import { openAddDialog } from "../../shell/adding.js";
import { createPicker } from "../../shell/picker.js";

const MODELS = { bpe: "BPE", wordpiece: "WordPiece", unigram: "Unigram" };
const SPLITS = { whitespace: "Whitespace", gpt2: "GPT-2", none: "None", regex: "Regex" };
const SYMBOLS = { characters: "Characters", bytes: "Bytes" };
const FIRST_REGEX = "\\s?\\w+";

function labelled(tag, label, ...controls) {
  return h(tag, { class: "tt-train-option" }, h("span", {}, label), controls);
}

function textField(placeholder, onInput, attributes = {}) {
  const plain = { spellcheck: "false", autocapitalize: "off", ...attributes };
  const field = h("input", { type: "text", placeholder, ...plain });
  field.addEventListener("input", () => onInput(field.value));
  return field;
}

/** A field keeps what is being typed in it, and shows the value in use once it is left. */
function keptInStep(field) {
  let inUse = "";
  field.addEventListener("blur", () => {
    if (field.closest("[aria-busy=true]") === null) field.value = inUse;
  });
  return (value) => {
    inUse = String(value ?? "");
    if (document.activeElement !== field) field.value = inUse;
  };
}

/** @param {import("../../shell/main.js").Page} page */
export function createOptions(page, escapes) {
  const setter = (name) => (value) => page.set({ [name]: value });
  let amountName = "merges";

  const model = choice("Model", MODELS, setter("model"));
  const amountField = h("input", { type: "number", min: 0 });
  amountField.addEventListener("input", () => {
    const typed = Math.min(Math.trunc(amountField.valueAsNumber), 1e9);
    if (typed >= 0) page.set({ [amountName]: typed });
  });
  const amount = labelled("label", "Merges", amountField);

  const picker = createPicker(setter("from"));
  const fromNothing = button("Start from nothing", () => page.set({ from: "" }));
  const use = ([name]) => page.set({ from: name });
  const add = button("Add your own", () =>
    openAddDialog({ current: null, use, rename: page.rename }),
  );
  const ways = h("span", { class: "tt-bar" }, add, fromNothing);
  const base = labelled("div", "Extend a BPE tokenizer", picker.element, ways);
  const regex = textField("Each match is a word", (split) => split && page.set({ split }), {
    "aria-label": "Regex",
  });
  const split = choice("Split", SPLITS, (value) =>
    page.set({ split: value === "regex" ? regex.value || FIRST_REGEX : value }),
  );
  const symbols = choice("Symbols", SYMBOLS, setter("symbols"));
  const suffix = textField("none, or such as </w>", setter("suffix"));
  const special = textField("none, or such as <s> </s> <pad>", (text) =>
    page.set({ special: text.match(/\S+/g) }),
  );
  const forAny = [
    labelled("div", "Split", split, regex),
    labelled("label", "Special tokens", special),
  ];
  const forBpe = [
    labelled("div", "Symbols", symbols),
    labelled("label", "End-of-word suffix", suffix),
  ];
  const more = menu("Options", forAny[0], forBpe, forAny[1], base, escapes);
  const extending = h("span", { class: "tt-train-base tt-muted tt-small" });
  const [showAmount, showRegex, showSuffix, showSpecial] = [
    amountField,
    regex,
    suffix,
    special,
  ].map(keptInStep);

  return {
    elements: [model, amount, more, extending],
    /** Only for a view that knows all that the visitor has done. */
    show({ settings, limits }) {
      const isRegex = settings.split === "regex" || !Object.hasOwn(SPLITS, settings.split);
      amountName = settings.model === "unigram" ? "size" : "merges";
      amount.firstChild.textContent = amountName === "size" ? "Size" : "Merges";
      amountField.max = limits.merges;
      showAmount(settings[amountName]);
      model.select(settings.model);
      split.select(isRegex ? "regex" : settings.split);
      symbols.select(settings.symbols);
      regex.hidden = !isRegex;
      if (isRegex) showRegex(settings.split);
      showSuffix(settings.suffix);
      showSpecial(settings.special.join(" "));

      // A tokenizer that is extended brings its own split, symbols and special tokens.
      for (const each of forAny) each.hidden = Boolean(settings.base);
      for (const each of forBpe) each.hidden = Boolean(settings.base) || settings.model !== "bpe";
      base.hidden = settings.model !== "bpe";
      fromNothing.hidden = extending.hidden = !settings.base;
      extending.textContent = `Extending ${settings.base}`;
      picker.show(settings.base, "Tokenizer to extend", "Choose, or type a model's name");
    },
  };
}
