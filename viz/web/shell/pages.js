// The app's pages, and what follows a visitor from one to the next.

import { changed, withResets } from "./state.js";
import { recall, store } from "./storage.js";

export const MOST_COMPARED = 6;
// A shorter text is typed again more quickly than a notice about it is read.
const SHORTEST_MISSED = 60;
// The parameters that name a tokenizer, or an uploaded corpus by its key.
const NAMING = ["tokenizer", "tokenizers", "from", "focus", "before", "after", "upload", "file"];

/** `picks` is the parameter that the picker sets, and `carries` are those that pages share. */
export const PAGES = {
  explore: { title: "Explore", picks: "tokenizer", carries: ["tokenizer", "text"] },
  chat: { title: "Chat", picks: "tokenizer", carries: ["tokenizer"] },
  compare: { title: "Compare", picks: "tokenizers", carries: ["tokenizer", "text"] },
  train: { title: "Train", picks: null, carries: [] },
  vocabulary: { title: "Vocabulary", picks: "tokenizer", carries: ["tokenizer"] },
  checkup: { title: "Check-up", picks: "tokenizer", carries: ["tokenizer", "text"] },
  tour: { title: "Tour", picks: null, carries: [] },
};

/** How this tab left each page. A page that it has not been on starts from the last visit's. */
const left = new Map();
/** @type {import("./state.js").State} */
let carried = null;

/** @type {Set<string>} the longer texts of the last visit that this tab has not shown */
let unseen = null;

/** @returns {import("./state.js").State} how the next visit would find a page */
function keptState(page) {
  return {
    ...recall(`page:${page}`)?.state,
    ...pick(recall("carried") ?? {}, PAGES[page].carries),
  };
}

function longTexts(/** @type {import("./state.js").State} */ state) {
  return Object.values(state)
    .flat()
    .filter((text) => text.length >= SHORTEST_MISSED);
}

function carriedNow() {
  carried ??= { ...recall("carried") };
  return carried;
}

/**
 * Note how a page stands. Only what the visitor has `edited` is kept for their next visit: a link
 * that they merely open does not replace their work. Editing one does, so the page's
 * earlier state is returned if it has a text that they may miss.
 * @param {import("./address.js").Entry} entry
 */
export function remember({ page, state, borrowed }, resets, edited) {
  left.set(page, { state, resets });
  unseen ??= new Set(Object.keys(PAGES).map(keptState).flatMap(longTexts));
  if (unseen.size) for (const text of longTexts(state)) unseen.delete(text);
  const shared = carriedNow();
  const names = PAGES[page].carries.filter((name) => state[name] && !(name === "text" && borrowed));
  for (const name of names) shared[name] = state[name];
  // The other pages keep their tokenizer while it is among those compared, or else get the first.
  const compared = page === "compare" ? state.tokenizers?.filter(Boolean) : null;
  if (compared?.length && !compared.includes(shared.tokenizer?.[0]))
    shared.tokenizer = [compared[0]];
  if (!edited) return null;
  const earlier = keptState(page);
  store(`page:${page}`, { state, resets });
  const kept = [...names, "tokenizer"].filter((name) => shared[name]);
  store("carried", { ...recall("carried"), ...pick(shared, kept) });
  const stays = longTexts(keptState(page));
  const missed = longTexts(earlier).filter((text) => !stays.includes(text) && unseen.delete(text));
  return missed.length ? earlier : null;
}

function pick(state, names) {
  return Object.fromEntries(names.filter((name) => state[name]).map((name) => [name, state[name]]));
}

/** The state for a jump to a page: the tokenizer and the text come along, unless it names others. */
export function stateForJump(page, fields) {
  return changed(pick(carriedNow(), PAGES[page].carries), fields);
}

/**
 * The state for a page that the visitor returns to: as they left it, with what is carried.
 * `tell(message)` hears of a tokenizer that there is no room for.
 */
export function stateForReturn(page, tell) {
  const { state = {}, resets = {} } = left.get(page) ?? recall(`page:${page}`) ?? {};
  const fields = pick(carriedNow(), PAGES[page].carries);
  const [name] = fields.tokenizer ?? [];
  const compared = page === "compare" ? state.tokenizers?.filter(Boolean) : null;
  if (name && compared && !compared.includes(name)) {
    if (compared.length < MOST_COMPARED) fields.tokenizers = [name, ...compared];
    else tell(`${name} was not added: Compare takes up to ${MOST_COMPARED} tokenizers.`);
  }
  return changed(state, withResets(state, fields, resets));
}

/** Give a tokenizer another name in a state, or with null take it or a corpus out. */
export function renamedIn(state, name, next) {
  const fields = {};
  for (const [param, texts] of Object.entries(state)) {
    if (!NAMING.includes(param) || !texts.includes(name)) continue;
    const others = texts.map((text) => (text === name ? next : text)).filter(Boolean);
    fields[param] = others.length ? others : null;
  }
  return changed(state, fields);
}

export function renameEverywhere(name, next) {
  carried = renamedIn(carriedNow(), name, next);
  store("carried", renamedIn(recall("carried") ?? {}, name, next));
  for (const page of Object.keys(PAGES)) {
    const [here, kept] = [left.get(page), recall(`page:${page}`)];
    if (here) left.set(page, { ...here, state: renamedIn(here.state, name, next) });
    if (kept) store(`page:${page}`, { ...kept, state: renamedIn(kept.state, name, next) });
  }
}
