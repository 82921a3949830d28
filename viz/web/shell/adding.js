// The dialog in which a visitor brings a tokenizer: as files, as pasted text, or by its name.
// `viz/pages/picker/adding.py` sorts the files.

import { button, h, setChildren } from "../lib/dom.js";
import { headerOf } from "../lib/gguf.js";
import { act } from "./actions.js";
import { fileLimit, reservedNames } from "./catalogue.js";
import { keptList } from "./kept.js";
import { addTokenizer, ownTokenizer, removeUnused, saveTokenizer } from "./own.js";
import { noticeOf, notify, waits } from "./status.js";
import { storeFile } from "./storage.js";

const BROUGHT = "files that were brought";
// A browser takes many seconds to lay out a longer text, so it is added without being shown.
const LONGEST_SHOWN = 500_000;

/** Panels of which one shows, with the tabs that choose it. */
function tabbed(panels) {
  const tabs = Object.keys(panels).map((title) =>
    button(title, () => select(title), { role: "tab" }),
  );
  const panel = h("div", { role: "tabpanel", class: "tt-stack" });
  function select(title) {
    for (const tab of tabs) tab.ariaSelected = String(tab.textContent === title);
    panel.ariaLabel = title;
    setChildren(panel, panels[title]);
  }
  select(Object.keys(panels)[0]);
  return [h("div", { role: "tablist", class: "tt-choice" }, tabs), panel];
}

/** A file field whose files go to `take` as pairs of a path and a file. */
function fileField(attributes, take) {
  function onchange(event) {
    const files = [...event.target.files];
    event.target.value = "";
    take(files.map((file) => [file.webkitRelativePath || file.name, file]));
  }
  return h("input", { type: "file", onchange, ...attributes });
}

function uploadPanel(bring, bringFolder) {
  const files = fileField({ multiple: true, "aria-label": "Files" }, bring);
  const chooseFolder = () => fileField({ webkitdirectory: true }, bringFolder).click();
  const kinds =
    "A tokenizer.json, a SentencePiece .model, a GGUF model, a tekken.json, a rank file, " +
    "or a vocabulary with its merges. Bring the config files too, for roles and the chat template.";
  return [
    h("label", { class: "tt-drop" }, h("strong", {}, "Drop files here, or choose them"), files),
    h("p", { class: "tt-muted tt-small" }, kinds),
    h("div", {}, button("Choose a model's folder", chooseFolder)),
  ];
}

function form(label, field, submit, onSubmit) {
  function onsubmit(event) {
    event.preventDefault();
    if (field.value.trim()) onSubmit(field.value);
  }
  const send = h("button", { type: "submit", class: "tt-button tt-primary" }, submit);
  return h(
    "form",
    { class: "tt-stack", onsubmit },
    h("label", {}, label, field),
    h("div", {}, send),
  );
}

/** Keep each file, and resolve to their keys and to why any was left out. */
async function keepAll(files) {
  const limit = await fileLimit();
  const stored = [];
  const leftOut = [];
  for (const [name, file] of files) {
    const leaveOut = (why) => leftOut.push(`Left out ${name || "the text"}: ${why}.`);
    try {
      const content = await headerOf(file);
      if (content.size <= limit) stored.push({ name, key: await storeFile(content) });
      else leaveOut(`it is over the limit of ${limit / 2 ** 20} MB`);
    } catch {
      leaveOut("it could not be read. If it is a folder, press Choose a model's folder");
    }
  }
  return { stored, leftOut };
}

/**
 * `current()` is the tokenizer in use, `use(names)` hears of what was added, and `rename(name, next)`
 * of a tokenizer that was renamed or removed.
 */
export function openAddDialog({ current, use, rename }) {
  const messages = h("div", { class: "tt-notices tt-stack" });
  const pasted = h("textarea", { rows: 9, spellcheck: "false", placeholder: '{"a": 0, "b": 1}' });
  const named = h("input", { type: "text", placeholder: "google-bert/bert-base-cased" });
  const panels = tabbed({
    Upload: uploadPanel(bring, bringFolder),
    Paste: form("The file's content. A title above it becomes its name.", pasted, "Add", (text) =>
      bring([["", new Blob([text])]]),
    ),
    "Hugging Face Hub": form(
      "A model's id, or the address of its page.",
      named,
      "Open",
      fetchNamed,
    ),
  });
  const close = button("×", () => dialog.close(), {
    "aria-label": "Close",
    class: "tt-button tt-plain tt-push",
  });
  const title = h("h2", { id: "tt-add-title" }, "Add your own tokenizer");
  const dialog = h(
    "dialog",
    { class: "tt-dialog", "aria-labelledby": title.id, onclose: leave },
    h(
      "div",
      { class: "tt-stack" },
      h("div", { class: "tt-bar" }, title, close),
      panels,
      messages,
      keptList(rename),
    ),
  );
  /** Halves of a pair, which wait for the other half. */
  let waiting = [];

  function complain(message) {
    if (dialog.open) messages.append(noticeOf(message, true));
    else notify(message, { bad: true });
  }

  pasted.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    bring([["", new Blob([text])]]);
  });

  async function fetchNamed(text) {
    setChildren(messages);
    const name = await act(
      { page: "picker", action: "open", state: { tokenizer: [text.trim()] } },
      complain,
    );
    if (name) finish([name], []);
  }

  async function bringFolder(files) {
    setChildren(messages);
    const paths = files.map(([path]) => path);
    const needed = await act({ page: "picker", action: "needed", arguments: { paths } }, complain);
    if (needed) await bring(files.filter(([path]) => needed.includes(path)));
  }

  async function bring(files) {
    setChildren(messages);
    const onto = current();
    const { stored, leftOut } = await keepAll(files);
    const all = [...waiting, ...stored];
    const own = { [BROUGHT]: { files: all, answers: {} } };
    const fields = { files: [BROUGHT], onto: [onto ?? ""] };
    const added = await act({ page: "picker", action: "add", arguments: fields, own }, complain);
    const names = added ? await keepFound(added, onto) : [];
    waiting = added?.waiting ?? waiting;
    await removeUnused(
      all.map(({ key }) => key).filter((key) => !waiting.some((each) => each.key === key)),
    );
    const said = [...leftOut, ...(added?.messages ?? [])];
    if (names.length) finish(names, said);
    else said.forEach(complain);
  }

  async function keepFound({ found, completes }, onto) {
    if (completes) return [await complete(onto, found[0].files)];
    const names = [];
    for (const { name, files } of found) {
      names.push(await addTokenizer(name, { files, answers: {} }, await reservedNames()));
    }
    return names;
  }

  /** The new files belong to the tokenizer in use, whose old answers may no longer apply. */
  async function complete(name, files) {
    const before = ownTokenizer(name);
    await saveTokenizer({ ...before, files, answers: {} });
    const undo = () => saveTokenizer(before).then(() => use([name]));
    const all = files.map((file) => file.name || "the pasted text").join(", ");
    notify(`${name} is now read from ${all}.`, { actions: { Undo: undo } });
    return name;
  }

  function finish(names, said) {
    dialog.close();
    use(names);
    if (said.length) notify(said.join("\n"));
  }

  function leave() {
    dialog.replaceWith(waits);
    removeUnused(waiting.map(({ key }) => key));
  }

  // Progress and its Cancel button stay within reach, in front of the dialog.
  waits.replaceWith(dialog);
  dialog.append(waits);
  dialog.showModal();
}
