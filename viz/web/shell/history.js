// The history entry, which holds a page's whole state, long texts included.

import { ownTokenizers } from "./own.js";
import { setting } from "./setting.js";
import { entryFromVersion1 } from "./version-1.js";

/**
 * @import { Entry } from "./types.js"
 * @import { OldEntry } from "./version-1.js"
 */

const VERSION = 2;
// Browsers refuse a page that rewrites its history entry too often.
const REWRITE_MS = 350;

/**
 * Each entry as it last stood, by its id. The history's own copy may be a moment behind.
 * @type {Map<number, Entry | OldEntry>}
 */
const latest = new Map();
let id = 0;
/** @type {{ url?: string } | null} the rewrite that is due. With no `url` the address stays */
let due = null;
let isResting = false;

/** @returns {Entry | null} what this history entry was left with, if we have been here */
export function savedEntry() {
  const isOurs = [1, VERSION].includes(history.state?.tokentrace);
  id = isOurs ? history.state.id : Math.random();
  if (!isOurs) return null;
  /** @type {Entry | OldEntry} */
  const entry = latest.get(id) ?? history.state.entry;
  return "given" in entry ? entry : entryFromVersion1(entry, ownTokenizers());
}

function historyState() {
  return { tokentrace: VERSION, id, entry: latest.get(id) };
}

function write() {
  if (due) history.replaceState(historyState(), "", due.url);
  due = null;
}

function writeAndRest() {
  isResting = due !== null;
  if (isResting) setTimeout(writeAndRest, REWRITE_MS);
  write();
}

/** Rewrite the current entry. With no `url`, the address stays as it is. */
export function replaceEntry(/** @type {Entry} */ entry, url = due?.url) {
  latest.set(id, entry);
  due = { url };
  if (!isResting) writeAndRest();
}

export function pushEntry(/** @type {Entry} */ entry, /** @type {string | undefined} */ url) {
  write();
  id = Math.random();
  latest.set(id, entry);
  history.pushState(historyState(), "", url);
}

function wasReloaded() {
  const [load] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming} */ (load)?.type === "reload";
}

/** A reload misses a rewrite in its last moment, and if that changed the address, the whole entry. */
function handOverReload() {
  const name = `${setting.storage}-entry`;
  try {
    const [handedId, entry] = JSON.parse(sessionStorage.getItem(name) ?? "[]");
    sessionStorage.removeItem(name);
    if (entry) latest.set(handedId, entry);
    if (entry && !history.state && wasReloaded()) {
      id = handedId;
      history.replaceState(historyState(), "");
    }
  } catch {
    return; // storage is refused, and `storage.js` has said so
  }
  window.addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(name, JSON.stringify([id, latest.get(id)]));
    } catch {
      // Too long for it. The history entry has all but the last moment's keys.
    }
  });
}

/** `arrive()` hears of Back and Forward. */
export function watchHistory(/** @type {() => void} */ arrive) {
  function moved(/** @type {Event} */ event) {
    event.stopImmediatePropagation(); // Streamlit would run its script again, for nothing
    due = null; // it was for the entry that has been left
    arrive();
  }
  window.addEventListener("popstate", moved, { capture: true });
  window.addEventListener("beforeunload", () => {
    due &&= {};
    write();
  });
  handOverReload();
}
