// Work that other work has taken the place of: the notice that offers it back, and its description.

import { PAGES } from "../contract/page-list.js";
import { nameOf } from "./own.js";
import { notify } from "./status.js";

/**
 * @import { Session } from "./session.js"
 * @import { Earlier } from "./types.js"
 */

const EXCERPT_LENGTH = 200;

/** @type {Record<string, string>} what an option holds, where that is not simply a text */
const NOUNS = {
  chat: "conversation",
  template: "template",
  ids: "list of ids",
  corpus: "corpus",
  counts: "corpus",
  typed: "corpus",
};

/** Such as "conversation and template". */
export function kindOf(/** @type {Earlier} */ { page, params }) {
  const nouns = params.map((param) => PAGES[page].names[param] ?? NOUNS[param] ?? "text");
  return new Intl.ListFormat("en-GB").format(new Set(nouns));
}

/** How it begins, or the name of its file. */
export function excerptOf(/** @type {Earlier} */ { page, state, params: [param] }) {
  const [text] = state[param];
  return PAGES[page].names[param] ? nameOf(text) : text.slice(0, EXCERPT_LENGTH);
}

export function bringBack(/** @type {Session} */ session, /** @type {Earlier} */ { page, state }) {
  session.dispatch({ type: "bringBack", page, state });
}

/**
 * @param {Session} session
 * @param {Earlier & { replaced: boolean }} work
 */
export function offerBack(session, work) {
  if (!work.params.length) return;
  const message = work.replaced
    ? `This replaces the ${kindOf(work)} that you had here. A copy is kept under “Your work”.`
    : `This page is not showing your own ${kindOf(work)}. Nothing has been lost.`;
  notify(message, { actions: { "Bring it back": () => bringBack(session, work) }, topic: "offer" });
}
