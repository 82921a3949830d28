// The field in which a tokenizer is chosen from the list, or named.

import { h, reveal, setChildren } from "../lib/dom.js";
import { choices, matching } from "./catalogue.js";
import { nameOf, ownTokenizer } from "./own.js";

/** @import { Choice } from "./catalogue.js" */

const NARROW = matchMedia("(max-width: 720px)");
let made = 0;

/** On a phone a Hub id's owner would fill the field, so it is left out. */
function restingText(/** @type {string} */ value) {
  if (!NARROW.matches || ownTokenizer(value)) return nameOf(value);
  return nameOf(value).replace(/^[^/]+\//, "");
}

/**
 * `show(value, label, placeholder)` sets what the field says at rest.
 * @param {(value: string) => unknown} onPick hears of a choice, as the value for an option
 */
export function createPicker(onPick) {
  const id = `tt-picker-${++made}`;
  /** @type {HTMLInputElement} */
  const field = h("input", {
    type: "text",
    role: "combobox",
    "aria-label": "Tokenizer",
    "aria-autocomplete": "list",
    "aria-controls": id,
    "aria-expanded": "false",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onclick: () => list.hidden && browse(),
    oninput: () => open(field.value),
    onkeydown: press,
    onblur: close,
  });
  const list = h("div", {
    id,
    role: "listbox",
    "aria-label": "Choices",
    tabindex: -1,
    hidden: true,
    onmousedown: (event) => event.preventDefault(), // the field keeps the focus
  });
  const element = h("div", { class: "tt-picker" }, field, list);
  let current = "";
  /** @type {string[]} those of the list's rows */
  let values = [];
  let active = 0;

  function browse() {
    field.select();
    open("");
  }

  function option(/** @type {Choice} */ { value, name, title, about }) {
    const index = values.push(value) - 1;
    return h(
      "div",
      {
        id: `${id}-${index}`,
        role: "option",
        "data-name": name,
        "data-value": value,
        onclick: () => pick(value),
      },
      h("strong", {}, title),
      title !== name && h("span", { class: "tt-picker-name" }, name),
      h("span", { class: "tt-picker-about" }, about),
    );
  }

  function grouped(/** @type {Choice[]} */ all) {
    return [...Map.groupBy(all, (choice) => choice.group)].map(([group, members]) => {
      const heading = h("div", { class: "tt-heading", "aria-hidden": "true" }, group);
      return h("div", { role: "group", "aria-label": group }, heading, members.map(option));
    });
  }

  function open(/** @type {string} */ text) {
    const typed = text.trim();
    values = [];
    setChildren(list, typed ? matching(choices(), typed).map(option) : grouped(choices()));
    list.hidden = false;
    list.scrollTop = 0;
    field.ariaExpanded = "true";
    activate(typed ? 0 : Math.max(values.indexOf(current), 0));
  }

  function activate(/** @type {number} */ index) {
    active = Math.max(0, Math.min(values.length - 1, index));
    const options = [...list.querySelectorAll("[role=option]")];
    for (const [at, each] of options.entries()) each.ariaSelected = String(at === active);
    field.setAttribute("aria-activedescendant", `${id}-${active}`);
    if (options.length) reveal(list, options[active]);
  }

  function close() {
    list.hidden = true;
    setChildren(list);
    field.ariaExpanded = "false";
    field.removeAttribute("aria-activedescendant");
    field.value = restingText(current);
  }

  function pick(/** @type {string} */ value) {
    close();
    onPick(value);
  }

  function press(/** @type {KeyboardEvent} */ event) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && list.hidden) browse();
    else if (move) activate(active + move);
    else if (event.key === "Enter" && !list.hidden && values.length) pick(values[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return {
    element,
    show(
      /** @type {string} */ value,
      label = "Tokenizer",
      placeholder = "Choose, or type a model's name",
    ) {
      current = value;
      Object.assign(field, { ariaLabel: label, placeholder });
      if (list.hidden && field.value !== restingText(value)) field.value = restingText(value);
    },
    /** The list has changed. */
    refresh() {
      if (!list.hidden) open(field.value === restingText(current) ? "" : field.value);
    },
  };
}
