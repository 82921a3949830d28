// A page's address, and the link that others can open.

import { setting } from "./setting.js";
import { pairsOf, stateOf } from "./state.js";

/** @import { State } from "./types.js" */

// Many proxies and mail programs break longer ones.
const LONGEST_LINK = 8000;
// Streamlit's Community Cloud shows an app in a frame from here, and passes its own path on to it.
const HOSTS_FRAME = "/~/+/";

/**
 * @param {string} page
 * @param {State} state
 */
export function pageUrl(page, state = {}) {
  const path = page === "explore" ? "." : `${page}${setting.folders ? "/" : ""}`;
  const url = new URL(path, setting.home);
  url.search = new URLSearchParams(pairsOf(state)).toString();
  return url.href;
}

/** The address of a view, or null if it would be too long. */
export function viewUrl(/** @type {string} */ page, /** @type {State} */ state) {
  const isLong = Object.values(state)
    .flat()
    .some((text) => text.length > LONGEST_LINK);
  const url = isLong ? null : pageUrl(page, state);
  return url && url.length <= LONGEST_LINK ? url : null;
}

/** One of our addresses, as it is opened from outside a host's frame. */
export function outsideUrl(/** @type {string} */ address) {
  const url = new URL(address);
  url.pathname = url.pathname.replace(HOSTS_FRAME, "/");
  return url.href;
}

/** The page and the parameters in the address bar. */
export function addressed() {
  const path = location.pathname.slice(new URL(setting.home).pathname.length);
  const page = path.replace(/\/?(index\.html)?$/, "") || "explore";
  return { page, state: stateOf(new URLSearchParams(location.search)) };
}
