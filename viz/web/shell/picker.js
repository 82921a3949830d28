// The field in which a tokenizer is chosen from the list, or named.

import { h, reveal, setChildren } from "../lib/dom.js";
import { choices, matching } from "./catalogue.js";

let made = 0;

/**
 * `onPick(name)` hears of a choice. `show(name, label, placeholder)` sets what the field says at rest.
 */
export function createPicker(onPick) {
  const id = `tt-picker-${++made}`;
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
  let names = [];
  let active = 0;

  function browse() {
    field.select();
    open("");
  }

  function option({ name, title, about }) {
    const index = names.push(name) - 1;
    return h(
      "div",
      { id: `${id}-${index}`, role: "option", "data-name": name, onclick: () => pick(name) },
      h("strong", {}, title),
      title !== name && h("span", { class: "tt-picker-name" }, name),
      h("span", { class: "tt-picker-about" }, about),
    );
  }

  function grouped(all) {
    return [...Map.groupBy(all, (choice) => choice.group)].map(([group, members]) => {
      const heading = h("div", { class: "tt-heading", "aria-hidden": "true" }, group);
      return h("div", { role: "group", "aria-label": group }, heading, members.map(option));
    });
  }

  function searched(typed) {
    const found = matching(choices(), typed);
    const about = "Open it as a Hugging Face Hub id or an OpenAI model";
    const isListed = found.some((choice) => choice.name === typed);
    return [...found, ...(isListed ? [] : [{ name: typed, title: typed, about }])].map(option);
  }

  function open(typed) {
    names = [];
    setChildren(list, typed.trim() ? searched(typed.trim()) : grouped(choices()));
    list.hidden = false;
    list.scrollTop = 0;
    field.ariaExpanded = "true";
    activate(typed.trim() ? 0 : Math.max(names.indexOf(current), 0));
  }

  function activate(index) {
    active = Math.max(0, Math.min(names.length - 1, index));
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
    field.value = current;
  }

  function pick(name) {
    close();
    onPick(name);
  }

  function press(event) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && list.hidden) browse();
    else if (move) activate(active + move);
    else if (event.key === "Enter" && !list.hidden && names.length) pick(names[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return {
    element,
    show(name, label = "Tokenizer", placeholder = "Choose, or type a model's name") {
      current = name;
      Object.assign(field, { ariaLabel: label, placeholder });
      if (list.hidden && field.value !== name) field.value = name;
    },
    /** The list has changed. */
    refresh() {
      if (!list.hidden) open(field.value === current ? "" : field.value);
    },
  };
}
