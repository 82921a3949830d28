// The dialog in which a visitor brings a tokenizer: as files, as pasted text, or by its name.
// `viz/pages/picker/adding.py` sorts the files.

import { h, setChildren } from "../lib/dom.js";
import { acceptDrops } from "../lib/file-button.js";
import { headerOf } from "../lib/gguf.js";
import { askPicker } from "./actions.js";
import { createAddingFields } from "./adding-fields.js";
import { fileLimit, reservedNames } from "./catalogue.js";
import { openDialog } from "./dialog.js";
import { droppedFiles } from "./dropped.js";
import { addTokenizer, ownTokenizer, releaseUnused, saveTokenizer } from "./own.js";
import { noticeOf, notify, offerUndo } from "./status.js";
import { holdFile } from "./storage.js";

/**
 * @import { Added, Found, Joined, StoredFile } from "../contract/pages/picker/adding.js"
 * @import { Brought } from "./dropped.js"
 * @import { OwnTokenizer } from "./types.js"
 */

const PASTED = "the pasted text";

function listed(/** @type {StoredFile[]} */ files) {
  return files.map(({ name }) => name || PASTED).join(", ");
}

/** Read each file that is within the limit. */
async function holdAll(/** @type {Brought[]} */ files) {
  const limit = await fileLimit();
  const held = [];
  const oversized = [];
  const unread = [];
  for (const { path: name, open } of files) {
    try {
      const content = await headerOf(await open());
      if (content.size <= limit) held.push({ name, key: await holdFile(content) });
      else oversized.push(name || PASTED);
    } catch {
      unread.push(name);
    }
  }
  return { held, oversized, unread };
}

/** Give a tokenizer other files. It keeps what was assumed of it, if it loads with that. */
async function replaceFiles(/** @type {OwnTokenizer} */ before, /** @type {Found} */ { files }) {
  const after = { ...before, files };
  const trial = { tokenizer: after.key, own: { [after.key]: after } };
  const loads = await askPicker("open", trial, () => {});
  await saveTokenizer(loads ? after : { ...after, assume: {} });
  const undo = () =>
    saveTokenizer({ ...before, name: ownTokenizer(before.key)?.name ?? before.name });
  offerUndo(`${before.name} is now read from ${listed(files)}.`, undo, true);
}

/**
 * @param {string | undefined} inUse the tokenizer that a second half or a settings file may complete
 * @param {(values: string[]) => void} use hears of what was added, as the values for an option
 */
export function openAddDialog(inUse, use) {
  const messages = h("div", { class: "tt-notices tt-stack" });
  const fields = createAddingFields({
    files: (files) => inTurn(() => bring(files)),
    folder: (files) => inTurn(() => bringFolder(files, [])),
    hubId: (text) => inTurn(() => fetchNamed(text)),
  });
  const dialog = openDialog("Add your own tokenizer", fields.elements, messages);
  /** @type {StoredFile[]} half of a pair, which waits for the other half */
  let waiting = [];
  /** @type {StoredFile[]} all that this dialog has read */
  const read = [];
  /** @type {Promise<unknown>} */
  let lastTurn = Promise.resolve();
  let isDone = false;

  acceptDrops(dialog, (_, transfer) => {
    const dropping = droppedFiles(transfer);
    inTurn(async () => {
      const { loose, inFolders } = await dropping;
      await (inFolders ? bringFolder(inFolders, loose) : bring(loose));
    });
  });
  dialog.addEventListener("close", () => lastTurn.then(() => releaseUnused(read)));

  /** A second file waits for the first to be sorted, and a double click adds nothing twice. */
  function inTurn(/** @type {() => Promise<unknown>} */ work) {
    async function turn() {
      if (isDone) return;
      setChildren(messages);
      await work();
    }
    lastTurn = lastTurn.then(turn).catch(reportError);
  }

  function complain(/** @type {string} */ message) {
    if (dialog.open) messages.append(noticeOf(message, true));
    else notify(message, { bad: true });
  }

  async function fetchNamed(/** @type {string} */ text) {
    const value = await askPicker("open", { tokenizer: text.trim() }, complain);
    if (value) finish([value], []);
  }

  async function bringFolder(/** @type {Brought[]} */ files, /** @type {Brought[]} */ loose) {
    const paths = files.map(({ path }) => path);
    const needed = await askPicker("needed", { fields: { paths } }, complain);
    if (needed) await bring([...files.filter(({ path }) => needed.includes(path)), ...loose]);
  }

  async function bring(/** @type {Brought[]} */ files) {
    const { held, oversized, unread } = await holdAll(files);
    read.push(...held);
    const current = waiting.length ? null : ownTokenizer(inUse ?? "");
    const own = {
      new: { name: "", files: held, assume: {} },
      old: { name: "", files: current?.files ?? waiting, assume: {} },
    };
    const given = { files: "new", onto: "old", oversized };
    const added = await askPicker("add", { fields: given, own }, complain);
    if (!added) return;
    added.messages.push(...unread.map((name) => `Left out ${name}: it could not be read.`));
    if (added.joined) await join(added, added.joined, current, held);
    else await addApart(added);
  }

  /** The new files are no part of an earlier tokenizer. */
  async function addApart(/** @type {Added} */ added) {
    if (added.found.length) return finish(await keepAll(added.found), added.messages);
    added.messages.forEach(complain);
    if (!added.waiting.length) return;
    waiting = added.waiting;
    if (waiting.some(({ name }) => !name)) fields.pasted.value = "";
    const held = `Holding ${listed(waiting)}. Upload or paste the other half now.`;
    messages.append(noticeOf(held, false));
  }

  /**
   * Two halves that fit are joined at once. Settings could be any model's, so the visitor is asked.
   * @param {Added} added
   * @param {Joined} joined
   * @param {OwnTokenizer | null} current
   * @param {StoredFile[]} files
   */
  async function join(added, { found, isSettings, replaced, mismatches }, current, files) {
    const target = current?.name ?? listed(waiting);
    async function complete(/** @type {Found} */ whole) {
      if (current) await replaceFiles(current, whole);
      const unused = files.filter(({ key }) => !whole.files.some((file) => file.key === key));
      const said = unused.length ? [`Left out ${listed(unused)}: no part of ${target}.`] : [];
      finish(current ? [current.key] : await keepAll([whole]), said);
    }
    if (found && !isSettings) return complete(found);

    const lines = mismatches.length
      ? [`${target} does not fit with ${listed(files)}.`, ...mismatches]
      : [`${listed(files)}: these are settings, with no vocabulary. Are they for ${target}?`];
    if (replaced.length) lines.push(`They would take the place of its ${replaced.join(", ")}.`);
    /** @type {Record<string, () => void>} */
    const actions = {};
    if (found)
      actions[mismatches.length ? "Add them anyway" : "Add them"] = () =>
        inTurn(() => complete(found));
    else if (added.found.length || added.waiting.length)
      actions["Add it as another tokenizer"] = () => inTurn(() => addApart(added));
    if (dialog.open) messages.append(noticeOf(lines.join("\n"), mismatches.length > 0, actions));
    else notify(`Nothing was added to ${target}, as the dialog was closed.`);
  }

  async function keepAll(/** @type {Found[]} */ found) {
    const values = [];
    for (const { name, files } of found) {
      const wanted = fields.name.value.trim() || name;
      values.push((await addTokenizer(wanted, { files, assume: {} }, await reservedNames())).key);
    }
    return values;
  }

  function finish(/** @type {string[]} */ values, /** @type {string[]} */ said) {
    isDone = true;
    dialog.close();
    use(values);
    if (said.length) notify(said.join("\n"));
  }
}
