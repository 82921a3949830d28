// The history entry, which holds a page's whole state, and the address, which holds what a link can.

import { stateOf } from "./state.js";

/**
 * `own` has the names in `state` that meant the visitor's own tokenizers.
 * `borrowed` marks a text that a jump brought, which does not follow the visitor to other pages.
 * `edited` marks the visitor's own work: a return to it makes it what their next visit finds.
 * `lesson` is the one of the tour that sits above the page.
 * @typedef {{ page: string, state: import("./state.js").State, own?: string[], borrowed?: boolean,
 *   byLink?: boolean, edited?: boolean, lesson?: import("../pages/tour/progress.js").Place }} Entry
 */

const ENTRY_VERSION = 1;
// Many proxies and mail programs break longer ones.
const LONGEST_LINK = 8000;
// Browsers refuse a page that rewrites its history entry too often.
const REWRITE_MS = 350;
const HOME = new URL(".", location.href);
const LAST_ENTRY = "tokentrace-entry";

/** Each entry as it last stood, by its id. The history's own copy may be a moment behind. */
const latest = new Map();
let id = null;
/** The address to write with the next rewrite: null if none is due, undefined to keep it. */
let dueUrl = null;
let timer = null;

export function pageUrl(page, pairs = []) {
  const url = new URL(page === "explore" ? "." : page, HOME);
  url.search = new URLSearchParams(pairs).toString();
  return url.href;
}

/** The link to a view, or null if it would be too long. */
export function linkTo(page, pairs) {
  const url = pageUrl(page, pairs);
  return url.length > LONGEST_LINK ? null : url;
}

/** @returns {Entry | null} what this history entry was left with, if we have been here */
export function savedEntry() {
  const isOurs = history.state?.tokentrace === ENTRY_VERSION;
  id = isOurs ? history.state.id : Math.random();
  return isOurs ? (latest.get(id) ?? history.state.entry) : null;
}

/** @returns {Entry} */
export function addressedEntry() {
  const page = location.pathname.slice(HOME.pathname.length) || "explore";
  return { page, state: stateOf(new URLSearchParams(location.search)) };
}

function historyState() {
  return { tokentrace: ENTRY_VERSION, id, entry: latest.get(id) };
}

function write() {
  if (dueUrl !== null) history.replaceState(historyState(), "", dueUrl);
  dueUrl = null;
}

function writeAndRest() {
  timer = dueUrl === null ? null : setTimeout(writeAndRest, REWRITE_MS);
  write();
}

/** Rewrite the current entry. With no `url`, the address stays as it is. */
export function replaceEntry(/** @type {Entry} */ entry, url = dueUrl ?? undefined) {
  latest.set(id, entry);
  dueUrl = url;
  if (!timer) writeAndRest();
}

export function pushEntry(/** @type {Entry} */ entry, url) {
  write();
  id = Math.random();
  latest.set(id, entry);
  history.pushState(historyState(), "", url);
}

/** Leave nothing of the visitor's in this entry, and start again. */
export function restart() {
  id = null;
  dueUrl = null;
  history.replaceState(null, "", HOME);
  location.reload();
}

function wasReloaded() {
  const [load] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming} */ (load)?.type === "reload";
}

/** A reload misses a rewrite in its last moment, and if that changed the address, the whole entry. */
function handOverReload() {
  try {
    const [handedId, entry] = JSON.parse(sessionStorage.getItem(LAST_ENTRY)) ?? [];
    sessionStorage.removeItem(LAST_ENTRY);
    if (entry) latest.set(handedId, entry);
    if (entry && !history.state && wasReloaded()) {
      id = handedId;
      history.replaceState(historyState(), "");
    }
  } catch {
    return; // storage is refused, and `storage.js` has said so
  }
  window.addEventListener("pagehide", () => {
    if (id === null) return;
    try {
      sessionStorage.setItem(LAST_ENTRY, JSON.stringify([id, latest.get(id)]));
    } catch {
      // Too long for it. The history entry has all but the last moment's keys.
    }
  });
}

/** `arrive()` hears of Back and Forward. */
export function watchHistory(arrive) {
  function moved(event) {
    event.stopImmediatePropagation(); // Streamlit would run its script again, for nothing
    dueUrl = null; // it was for the entry that has been left
    arrive();
  }
  window.addEventListener("popstate", moved, { capture: true });
  window.addEventListener("beforeunload", () => {
    dueUrl &&= undefined;
    write();
  });
  handOverReload();
}
