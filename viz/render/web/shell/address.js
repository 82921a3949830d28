// The address and the history entry. The entry holds the whole state, and the address what a link can.

import { stateOf } from "./state.js";

/**
 * `borrowed` marks a text that a jump brought, which does not follow the visitor to other pages.
 * @typedef {{ page: string, state: import("./state.js").State, borrowed?: boolean }} Entry
 */

const ENTRY_VERSION = 1;
// Many proxies and mail programs break longer ones.
const LONGEST_LINK = 8000;
// Browsers refuse a page that rewrites its history entry too often.
const REWRITE_MS = 350;
const HOME = new URL(".", location.href);

let due = null;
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
  return history.state?.tokentrace === ENTRY_VERSION ? history.state.entry : null;
}

/** @returns {Entry} */
export function addressedEntry() {
  const page = location.pathname.slice(HOME.pathname.length) || "explore";
  return { page, state: stateOf(new URLSearchParams(location.search)) };
}

function write() {
  if (due) history.replaceState({ tokentrace: ENTRY_VERSION, entry: due.entry }, "", due.url);
  due = null;
}

function writeAndRest() {
  timer = due && setTimeout(writeAndRest, REWRITE_MS);
  write();
}

/** Rewrite the current entry. With no `url`, the address stays as it is. */
export function replaceEntry(/** @type {Entry} */ entry, url = due?.url) {
  due = { entry, url };
  if (!timer) writeAndRest();
}

export function pushEntry(/** @type {Entry} */ entry, url) {
  write();
  history.pushState({ tokentrace: ENTRY_VERSION, entry }, "", url);
}

/** `arrive()` hears of Back and Forward. */
export function watchHistory(arrive) {
  function moved(event) {
    event.stopImmediatePropagation(); // Streamlit would run its script again, for nothing
    due = null; // it was for the entry that has been left
    arrive();
  }
  window.addEventListener("popstate", moved, { capture: true });
  window.addEventListener("beforeunload", write);
  document.addEventListener("visibilitychange", write);
}
