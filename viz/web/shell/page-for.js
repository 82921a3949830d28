// What a page is given: the members of page.d.ts, as events for the session.

import { PAGES } from "../contract/page-list.js";
import { act } from "./actions.js";
import { openAddDialog } from "./adding.js";
import { outsideUrl, viewUrl } from "./address.js";
import { fileLimit, reservedNames } from "./catalogue.js";
import { linkOf } from "./machine.js";
import { addCorpus, addTokenizer, corpora, nameOf } from "./own.js";
import { changed, withResets } from "./state.js";
import { notify, offerUndo } from "./status.js";
import { holdFile, recall, store } from "./storage.js";

/**
 * @import { PageName } from "../contract/index.js"
 * @import { App } from "./page.js"
 * @import { Session } from "./session.js"
 * @import { Fields } from "./types.js"
 * @typedef {ReturnType<typeof import("./picker-bar.js").createPickerBar>} PickerBar
 */

/** @type {App["adopt"]} */
async function adopt({ name, files }) {
  const held = [];
  for (const [fileName, text] of Object.entries(files))
    held.push({ name: fileName, key: await holdFile(new Blob([text])) });
  return (await addTokenizer(name, { files: held, assume: {} }, await reservedNames())).key;
}

/** @type {App["keep"]} */
async function keep(file, mostBytes = Infinity) {
  const limit = Math.min(mostBytes, await fileLimit());
  if (file.size <= limit) return addCorpus(file);
  notify(`${file.name} is larger than the limit of ${limit / 2 ** 20} MB.`, { bad: true });
  return undefined;
}

/**
 * What works on every page.
 * @param {Session} session
 * @param {PickerBar} picker
 * @returns {App}
 */
export function appFor(session, picker) {
  /**
   * @param {PageName | "picker"} page
   * @param {string} action
   */
  function actOn(page, action, options = {}, fields = {}) {
    return act({ page, action, state: changed({}, options), arguments: changed({}, fields) });
  }
  return {
    open(page, fields = {}, lesson = undefined) {
      session.dispatch({ type: "jump", page, fields: /** @type {Fields} */ (fields), lesson });
    },
    actOn: /** @type {App["actOn"]} */ (actOn),
    addTokenizer: (use) => openAddDialog(undefined, use),
    choose: picker.choose,
    adopt,
    keep,
    nameOf,
    corpora,
    notify,
    offerUndo,
    recall,
    store,
  };
}

/**
 * @param {Session} session
 * @param {PickerBar} picker
 * @param {AbortSignal} left once the visitor has left the page, its late changes are ignored
 */
export function pageFor(session, picker, left) {
  const { page, byLink = false } = session.tab.entry;
  const change =
    (/** @type {"set" | "push" | "note"} */ type) => (/** @type {Fields} */ fields) => {
      if (!left.aborted) session.dispatch({ type, fields });
    };
  const push = change("push");
  return {
    ...appFor(session, picker),
    set: change("set"),
    note: change("note"),
    push,
    replace(/** @type {Fields} */ fields, /** @type {string} */ message) {
      if (left.aborted) return;
      const { state } = session.tab.entry;
      const names = Object.keys(withResets(state, fields, PAGES[page].resets));
      const before = Object.fromEntries(names.map((name) => [name, shownValue(name)]));
      /** As the page reads it, or null for an option that stood at its default. */
      function shownValue(/** @type {string} */ name) {
        const shown = /** @type {Fields[string]} */ (session.tab.options[name]);
        return state[name] ? (shown ?? state[name]) : null;
      }
      push(fields);
      offerUndo(message, () => push(before));
    },
    async act(/** @type {string} */ action, /** @type {Fields} */ fields = {}) {
      if (left.aborted) return undefined;
      const { entry, stopped } = session.tab;
      return act({ page, state: entry.state, action, arguments: changed({}, fields), stopped });
    },
    link() {
      const { link, blocked } = linkOf(session.tab);
      const url = blocked ? null : viewUrl(page, link);
      if (url) return { url: outsideUrl(url), blocked: null };
      return { url: null, blocked: blocked ?? "The text is too long for a link." };
    },
    tools: picker.tools,
    downloads: picker.downloads,
    byLink,
    get options() {
      return session.tab.options;
    },
  };
}
