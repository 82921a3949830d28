// The row above a page: the picker, Add your own, and what the chosen tokenizers' files left unsaid.

import { button, h, menu, setChildren } from "../lib/dom.js";
import { act } from "./actions.js";
import { openAddDialog } from "./adding.js";
import { createAssumptions } from "./assumptions.js";
import { choices } from "./catalogue.js";
import { MOST_COMPARED } from "./pages.js";
import { createPicker } from "./picker.js";
import { notices, notify } from "./status.js";

/** `set` and `push` change the page's state, and `rename(name, next)` one of the visitor's names. */
export function createPickerBar({ set, push, rename }) {
  const picker = createPicker(choose);
  const chosen = h("ul", { class: "tt-chosen", "aria-label": "Chosen" });
  const clear = button("Clear all", () => push({ tokenizers: [] }), {
    class: "tt-button tt-plain",
  });
  const add = button("Add your own", () => openAddDialog({ current: () => names[0], use, rename }));
  const save = (label, action) => button(label, () => ask(action, names[0]));
  const caveat = h("p", { class: "tt-notice tt-small" });
  const downloads = menu(
    "Download",
    save("tokenizer.json", "file"),
    save("The whole folder, as a zip", "folder"),
    h("p", { class: "tt-muted tt-small" }, "The folder adds the roles and the chat template."),
    caveat,
  );
  const assumptions = createAssumptions((name) => set({ tokenizer: name }));
  const about = h("span", { class: "tt-about tt-muted tt-small" });
  const tools = h("span", { class: "tt-bar tt-push" });
  const notes = h("div", { class: "tt-notes tt-muted tt-small" });
  const controls = [picker.element, chosen, clear, add, downloads, assumptions.element, about];
  const element = h(
    "div",
    { class: "tt-picker-bar" },
    h("div", { class: "tt-bar" }, controls, tools),
    notes,
  );
  let param = null;
  let names = [];
  let described = [];
  let drawn = null;
  let picks = 0;

  function ask(action, name, onProblem = undefined) {
    return act({ page: "picker", action, state: { tokenizer: [name] } }, onProblem);
  }

  /** Change to a tokenizer once it has loaded. One that fails leaves the page as it is. */
  async function choose(wanted) {
    const mine = ++picks;
    setChildren(notices);
    const name = await ask("open", wanted, (message, retry) =>
      notify(message, { bad: true, actions: retry ? { Retry: () => choose(wanted) } : {} }),
    );
    if (name && (mine === picks || param === "tokenizers")) use([name]);
    return name;
  }

  function use(added) {
    if (param === "tokenizer") useFirst(added);
    if (param === "tokenizers") compareToo(added);
  }

  function useFirst([first, ...others]) {
    picks++; // one that is still loading must not take its place
    set({ tokenizer: first });
    if (others.length) notify(`Also added to the picker: ${others.join(", ")}.`);
  }

  function compareToo(added) {
    const all = [...new Set([...names, ...added])];
    const over = all.slice(MOST_COMPARED);
    if (over.length) {
      notify(
        `Compare takes up to ${MOST_COMPARED} tokenizers. Remove one to add ${over.join(", ")}.`,
      );
    }
    set({ tokenizers: all.slice(0, MOST_COMPARED) });
  }

  function chip(name) {
    const remove = () => set({ tokenizers: names.filter((other) => other !== name) });
    const look = { "aria-label": `Remove ${name}`, class: "tt-button tt-plain" };
    return h("li", {}, h("span", {}, name), button("×", remove, look));
  }

  function noteLines(isMany) {
    const isSmall = (name) =>
      choices()
        .find((each) => each.name === name)
        ?.group.startsWith("Small");
    return described
      .filter(({ name, notes: lines }) => lines.length && !(isMany && isSmall(name)))
      .map(({ name, notes: lines }) => {
        const text = `${isMany ? `Notes on ${name}` : "Notes"}: ${lines.join(" ")}`;
        return h("details", {}, h("summary", {}, text));
      });
  }

  function draw() {
    const isMany = param === "tokenizers";
    const one = isMany ? null : described.find(({ name }) => name === names[0]);
    for (const control of controls) control.hidden = !param;
    chosen.hidden = !isMany;
    clear.hidden = !isMany || names.length < 2;
    downloads.hidden = about.hidden = !one;
    element.classList.toggle("tt-many", isMany);
    if (isMany) picker.show("", "Tokenizers", "Add a tokenizer");
    else picker.show(names[0] ?? "");
    setChildren(chosen, isMany && names.map(chip));
    const line = choices().find(({ name }) => name === one?.name);
    const extra = line && line.title !== line.name ? `. ${line.about}` : "";
    about.textContent = about.title = one ? one.summary + extra : "";
    caveat.textContent = one?.differences.join(" ") ?? "";
    caveat.hidden = !caveat.textContent;
    assumptions.show(one);
    setChildren(notes, param && noteLines(isMany));
  }

  return {
    element,
    tools,
    choose,
    /** `picked` is the page's parameter for its tokenizers, or null if it has no picker. */
    update(picked, visit) {
      param = picked;
      names = [visit.options[param] ?? visit.entry.state[param] ?? []].flat().filter(Boolean);
      described = visit.tokenizers;
      if (param === "tokenizer" && !names.length) names = described.map(({ name }) => name);
      const key = JSON.stringify([param, names, described]);
      if (key !== drawn) draw();
      drawn = key;
    },
    refresh() {
      picker.refresh();
      draw();
    },
  };
}
