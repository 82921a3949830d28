// The app round every page: navigation, the picker, and the way from one page to the next.

import { h, setChildren } from "../lib/dom.js";
import { createLesson } from "../pages/tour/lesson.js";
import { act } from "./actions.js";
import { addressedEntry, pageUrl, pushEntry, savedEntry, watchHistory } from "./address.js";
import { fileLimit, loadCatalogue, reservedNames } from "./catalogue.js";
import { addCorpus, addTokenizer, corpora } from "./own.js";
import { PAGES, renamedIn, renameEverywhere, stateForJump, stateForReturn } from "./pages.js";
import { createPickerBar } from "./picker-bar.js";
import { outlastBreak } from "./server.js";
import { changed } from "./state.js";
import { notices, notify, waits } from "./status.js";
import { openStorage, recall, store, storeFile } from "./storage.js";
import { createVisit } from "./visit.js";

/**
 * What a page's `create(root, page)` is given. docs/architecture.md describes each member.
 * @typedef {ReturnType<typeof pageFor>} Page
 * @typedef {import("./state.js").Fields} Fields
 */

const links = Object.entries(PAGES).map(([name, { title }]) =>
  h("a", { href: pageUrl(name), "data-page": name, onclick: follow }, title),
);
const stage = h("div", { class: "tt-stack" });
const picker = createPickerBar({
  set: (fields) => visit.set(fields),
  push: (fields) => visit.push(fields),
  rename,
});
const logo = h("span", { class: "tt-logo" }, h("span", {}, "token"), h("span", {}, "trace"));
const nav = h("nav", { class: "tt-nav", "aria-label": "Pages" }, logo, h("div", {}, links));
const root = h("div", { class: "tt tt-app" }, nav, picker.element, notices, stage, waits);

/** @type {ReturnType<typeof createVisit>} */
let visit = null;
let dispose = null;
let started = null;

function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { page } = event.currentTarget.dataset;
  if (page === visit.entry.page) return;
  setChildren(notices);
  go({ page, state: stateForReturn(page, notify), lesson: visit.entry.lesson });
}

/** Go to a page as if by a link, which here may name an upload or hold a long text. */
function open(
  /** @type {string} */ page,
  /** @type {Fields} */ fields = {},
  lesson = visit.entry.lesson,
) {
  setChildren(notices);
  go({ page, state: stateForJump(page, fields), borrowed: fields.text != null, lesson });
}

function go(entry) {
  if (entry.page === "tour") entry.lesson = null;
  pushEntry(entry, pageUrl(entry.page));
  enter(entry);
  root.scrollIntoView();
}

/** A history entry knows its state. Failing that, a link gives it, or else the last visit. */
function arrive() {
  const addressed = addressedEntry();
  if (!Object.hasOwn(PAGES, addressed.page)) {
    notify(`There is no page called “${addressed.page}”, so this is Explore.`);
    addressed.page = "explore";
  }
  const { page, state } = addressed;
  const byLink = Object.keys(state).length > 0;
  enter(savedEntry() ?? { page, state: byLink ? state : stateForReturn(page, notify), byLink });
}

async function enter(entry) {
  visit?.end();
  dispose?.();
  dispose = null;
  const updatePicker = () => picker.update(PAGES[entry.page].picks, mine);
  const mine = createVisit(entry, updatePicker, (state) =>
    go({ page: entry.page, state, edited: true }),
  );
  visit = mine;
  lessonBar.show(entry.lesson);
  document.title = `${PAGES[entry.page].title} · tokentrace`;
  for (const link of links) link.ariaCurrent = link.dataset.page === entry.page ? "page" : null;
  setChildren(stage, mine.elements);
  setChildren(picker.tools);
  updatePicker();
  mine.start();
  const code = await import(`../pages/${entry.page}/page.js`).catch(() => null);
  if (visit !== mine) return;
  if (!code) return reloadFor(mine);
  const drawn = code.create(mine.content, pageFor(mine));
  dispose = drawn.dispose;
  mine.drawWith(drawn.update);
}

/** A browser does not try a module again once it has failed to fetch it. */
async function reloadFor(mine) {
  if (await outlastBreak()) {
    if (visit === mine) location.reload();
    return;
  }
  const message = "This page could not be fetched from the server. Your work is kept.";
  notify(message, { bad: true, actions: { Retry: () => location.reload() } });
}

/** A tokenizer of the visitor's own has a new name, or with null it or a corpus is gone. */
function rename(name, next) {
  renameEverywhere(name, next);
  enter({ ...visit.entry, state: renamedIn(visit.entry.state, name, next) });
}

/** Keep a tokenizer that a page made (`Made` in `viz/pages/picker/`), and resolve to its name. */
async function adopt({ name, files }) {
  const stored = [];
  for (const [fileName, text] of Object.entries(files)) {
    stored.push({ name: fileName, key: await storeFile(new Blob([text])) });
  }
  return addTokenizer(name, { files: stored, answers: {} }, await reservedNames());
}

/** Keep a corpus, and resolve to its key. One that is too large gets a notice, and no key. */
async function keep(/** @type {File} */ file, mostBytes = Infinity) {
  const limit = Math.min(mostBytes, await fileLimit());
  if (file.size <= limit) return addCorpus(file);
  notify(`${file.name} is larger than the limit of ${limit / 2 ** 20} MB.`, { bad: true });
  return undefined;
}

/** What works on every page. */
export const app = {
  open,
  adopt,
  keep,
  notify,
  offerUndo: (message, undo) => notify(message, { actions: { Undo: undo } }),
  nameOf: (value) => corpora().find(({ key }) => key === value)?.name ?? value,
  corpora,
  recall,
  store,
  choose: picker.choose,
  rename,
  /** Run an action of any page, on the options given. */
  actOn: (page, action, options = {}, fields = {}) =>
    act({ page, action, state: changed({}, options), arguments: changed({}, fields) }),
};

const lessonBar = createLesson(app, () => go({ ...visit.entry, lesson: null }));
nav.after(lessonBar.element);

/** @param {ReturnType<typeof createVisit>} mine */
function pageFor(mine) {
  return {
    ...app,
    set: mine.set,
    push: mine.push,
    replace(fields, message) {
      const before = Object.keys(fields).map((name) => [name, mine.entry.state[name] ?? null]);
      mine.push(fields);
      app.offerUndo(message, () => mine.push(Object.fromEntries(before)));
    },
    note: mine.note,
    act: mine.act,
    link: mine.link,
    tools: picker.tools,
    byLink: Boolean(mine.entry.byLink),
    get options() {
      return mine.options;
    },
  };
}

function loadStyles() {
  const href = new URL("../app.css", import.meta.url).href;
  return new Promise((resolve) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  });
}

async function start() {
  await Promise.all([loadStyles(), openStorage(notify)]);
  watchHistory(() => {
    setChildren(notices);
    arrive();
  });
  arrive();
  loadCatalogue().then(picker.refresh);
}

/** Streamlit calls this again when the theme changes, or with a new parent after it reconnects. */
export async function show(/** @type {HTMLElement} */ parent) {
  started ??= start();
  await started;
  if (root.parentElement !== parent) parent.append(root);
  document.dispatchEvent(new Event("tt-theme"));
}
