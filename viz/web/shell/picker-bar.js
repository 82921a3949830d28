// The row above a page: the picker, Add your own, and what there is to know of the picked tokenizers.

import { PAGES } from "../contract/page-list.js";
import { button, h, menu, once, setChildren } from "../lib/dom.js";
import { aboutOf, createDownloads, warningsOf } from "./about.js";
import { askPicker } from "./actions.js";
import { openAddDialog } from "./adding.js";
import { createAssumptions } from "./assumptions.js";
import { nameOf } from "./own.js";
import { createPicker } from "./picker.js";
import { isSame, MOST_COMPARED } from "./state.js";
import { notices, notify } from "./status.js";

/** @import { Description } from "../contract/pages/picker.js" */

/** @param {import("./session.js").Session} session */
export function createPickerBar(session) {
  const picker = createPicker(choose);
  const chosen = h("ul", { class: "tt-chosen", "aria-label": "Chosen" });
  const clear = button("Clear all", () => pick([]), { class: "tt-button tt-plain" });
  const add = button("Add your own", () => openAddDialog(isMany() ? undefined : picked()[0], use));
  const aboutText = h("div");
  const about = menu("About", aboutText);
  const downloads = createDownloads();
  const assumptions = createAssumptions((value) => pick([value]));
  const tools = h("span", { class: "tt-bar tt-tools" });
  const warnings = h("div", { class: "tt-warnings" });
  const named = h("span", { class: "tt-picked" }, picker.element, about);
  const controls = [named, chosen, clear, add];
  const row = h("div", { class: "tt-bar" }, controls, assumptions.element, tools);
  const element = h("div", { class: "tt-picker-bar" }, row, warnings);
  /** @type {Description[]} of the tokenizers that the last view used */
  let described = [];
  let drawn = "";
  let picks = 0;

  /** The option that the picker sets, or null on a page that has no picker. */
  function param() {
    return PAGES[session.tab.entry.page].picks;
  }

  function isMany() {
    return param() === "tokenizers";
  }

  function picked() {
    const [name, { options, entry }] = [param(), session.tab];
    if (!name) return [];
    const values = [options[name] ?? entry.state[name] ?? []].flat().filter(Boolean).map(String);
    return values.length || isMany() ? values : described.slice(0, 1).map(({ key }) => key);
  }

  /** A pick is a history entry, so that Back returns to the earlier view. */
  function pick(/** @type {string[]} */ values) {
    const name = param();
    const type = isSame(values, picked()) ? "set" : "push";
    if (name) session.dispatch({ type, fields: { [name]: isMany() ? values : values[0] } });
  }

  /** Change to a tokenizer once it has loaded. One that fails leaves the page as it is. */
  async function choose(/** @type {string} */ wanted) {
    const mine = ++picks;
    for (const refusal of notices.querySelectorAll(":scope > .tt-bad")) refusal.remove();
    const value = await askPicker("open", { tokenizer: wanted }, (message, retry) =>
      notify(message, { bad: true, actions: retry ? { Retry: () => choose(wanted) } : {} }),
    );
    if (value && (mine === picks || isMany())) use([value]);
    return value;
  }

  function use(/** @type {string[]} */ added) {
    picks++; // one that is still loading must not take their place
    const all = isMany() ? [...new Set([...picked(), ...added])] : added;
    const room = isMany() ? MOST_COMPARED : 1;
    pick(all.slice(0, room));
    const others = all.slice(room).map(nameOf).join(", ");
    if (!others) return;
    if (isMany()) notify(`Compare takes up to ${room} tokenizers. Remove one to add ${others}.`);
    else notify(`Also added to the picker: ${others}.`);
  }

  function descriptionOf(/** @type {string | undefined} */ value) {
    return described.find(({ key }) => key === value);
  }

  function chip(/** @type {string} */ value) {
    const [name, description] = [nameOf(value), descriptionOf(value)];
    const remove = once(() => pick(picked().filter((other) => other !== value)));
    const look = { "aria-label": `Remove ${name}`, class: "tt-button tt-plain" };
    const label = description ? menu(name, aboutOf(description)) : h("span", {}, name);
    return h("li", {}, label, button("×", remove, look));
  }

  function draw() {
    const [values, many] = [picked(), isMany()];
    const single = many ? "" : (values[0] ?? "");
    const description = descriptionOf(single);
    for (const control of controls) control.hidden = !param();
    chosen.hidden = !many;
    clear.hidden = !many || values.length < 3;
    about.hidden = !description;
    element.classList.toggle("tt-many", many);
    if (many) picker.show("", "Tokenizers", "Add a tokenizer");
    else picker.show(single);
    setChildren(chosen, many && values.map(chip));
    setChildren(aboutText, description && aboutOf(description));
    downloads.show(description);
    assumptions.show(single, description);
    const shown = values.flatMap((value) => descriptionOf(value) ?? []);
    setChildren(warnings, warningsOf(shown, many));
  }

  /** The tab's state has changed. */
  function update() {
    const now = JSON.stringify([param(), picked(), described]);
    if (now !== drawn) draw();
    drawn = now;
  }

  return {
    element,
    tools,
    downloads: downloads.element,
    choose,
    update,
    /** Another page is about to be drawn. */
    enter() {
      setChildren(tools);
    },
    /** A view has come. One that is still loading its tokenizers describes none. */
    describe(/** @type {Description[]} */ tokenizers) {
      const isNew = (/** @type {Description} */ old) =>
        tokenizers.some(({ key }) => key === old.key);
      const values = session.tab.entry.state[param() ?? ""] ?? [];
      described = [
        ...tokenizers,
        ...described.filter((old) => !isNew(old) && values.includes(old.key)),
      ];
      update();
    },
    /** The list of tokenizers, or one of their names, has changed. */
    refresh() {
      picker.refresh();
      draw();
    },
  };
}
