// The app round every page: navigation, the picker, and the way from one page to the next.

import { PAGES } from "../contract/page-list.js";
import { button, h, setChildren } from "../lib/dom.js";
import { createLesson } from "../pages/tour/lesson.js";
import { addressed, outsideUrl, pageUrl } from "./address.js";
import { loadCatalogue } from "./catalogue.js";
import { offerBack } from "./earlier.js";
import { savedEntry, watchHistory } from "./history.js";
import { openKeptDialog } from "./kept.js";
import { isRecord, nameOf } from "./own.js";
import { appFor, pageFor } from "./page-for.js";
import { createPickerBar } from "./picker-bar.js";
import { createSession, PAGE_NAMES } from "./session.js";
import { setting } from "./setting.js";
import { MOST_COMPARED } from "./state.js";
import { notices, notify, waits, withdrawUndo } from "./status.js";
import { openStorage, watchStorage } from "./storage.js";
import { startVisit } from "./visit.js";

/** @import { Session } from "./session.js" */

const root = h("div", { class: "tt tt-app" });
/** @type {Promise<void> | null} */
let started = null;

function createNavigation(/** @type {Session} */ session) {
  const links = PAGE_NAMES.map((page) => {
    function follow(/** @type {MouseEvent} */ event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (page !== session.tab.entry.page) session.dispatch({ type: "navigate", page });
    }
    const href = outsideUrl(pageUrl(page));
    return h("a", { href, "data-page": page, onclick: follow }, PAGES[page].title);
  });
  const logo = h("span", { class: "tt-logo" }, h("span", {}, "token"), h("span", {}, "trace"));
  const yours = button("Your work", () => openKeptDialog(session), {
    class: "tt-button tt-plain tt-muted",
  });
  return {
    element: h("nav", { class: "tt-nav", "aria-label": "Pages" }, logo, h("div", {}, links), yours),
    show(/** @type {string} */ page) {
      for (const link of links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
    },
  };
}

function startApp() {
  const session = createSession(follow);
  const navigation = createNavigation(session);
  const picker = createPickerBar(session);
  const lesson = createLesson(appFor(session, picker), () =>
    session.dispatch({ type: "leaveLesson" }),
  );
  const stage = h("div", { class: "tt-stack" });
  setChildren(root, navigation.element, lesson.element, picker.element, notices, waits, stage);
  /** @type {ReturnType<typeof startVisit> | null} */
  let visit = null;

  function follow(/** @type {import("./types.js").Outcome} */ outcome) {
    const { entry } = outcome.tab;
    if (outcome.entered) enter(entry.page);
    if (outcome.entered || outcome.pushed) lesson.show(entry.lesson ?? null);
    if (outcome.entered && outcome.pushed) root.scrollIntoView({ block: "start" });
    if (outcome.offer) offerBack(session, outcome.offer);
    if (outcome.noRoomFor) {
      const name = nameOf(outcome.noRoomFor);
      notify(`${name} was not added: Compare takes up to ${MOST_COMPARED} tokenizers.`);
    }
    picker.update();
    visit?.follow();
  }

  function enter(/** @type {keyof typeof PAGES} */ page) {
    if (visit) setChildren(notices); // those from before the first page still hold
    withdrawUndo();
    visit?.end();
    picker.enter();
    visit = startVisit(session, (left) => pageFor(session, picker, left), picker.describe);
    document.title = `${PAGES[page].title} · tokentrace`;
    navigation.show(page);
    setChildren(stage, visit.elements);
  }

  /** A history entry knows its state. Failing that, a link gives it, or else the last visit. */
  function arrive() {
    const entry = savedEntry();
    if (entry) return session.dispatch({ type: "restore", entry });
    const { page: wanted, state } = addressed();
    const page = PAGE_NAMES.find((name) => name === wanted);
    session.dispatch({ type: "link", page: page ?? "explore", state });
    if (!page) notify(`There is no page called “${wanted}”, so this is Explore.`);
  }

  /** This tab or another has stored a value. */
  function followStorage(/** @type {string} */ name) {
    if (!isRecord(name)) return;
    picker.refresh();
    const isShown = Object.values(session.tab.entry.state).flat().includes(name);
    if (isShown) session.dispatch({ type: "refresh" });
  }

  watchStorage(followStorage);
  watchHistory(arrive);
  arrive();
  loadCatalogue().then(picker.refresh);
}

function loadStyles() {
  const href = new URL("../app.css", import.meta.url).href;
  return new Promise((resolve) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  });
}

async function start(/** @type {Partial<import("./setting.js").Setting>} */ given) {
  Object.assign(setting, given);
  await Promise.all([loadStyles(), openStorage(notify)]);
  startApp();
}

/**
 * Streamlit calls this again when the theme changes, or with a new parent after it reconnects.
 * @param {HTMLElement} parent
 * @param {Partial<import("./setting.js").Setting>} given
 */
export async function show(parent, given = {}) {
  started ??= start(given);
  await started;
  if (root.parentElement !== parent) parent.append(root);
  document.dispatchEvent(new Event("tt-theme"));
}
