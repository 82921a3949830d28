// What follows a visitor from page to page and from visit to visit. These functions are pure.

import { PAGES } from "../contract/page-list.js";
import { changed, isSame, MOST_COMPARED, OWN, only, withResets } from "./state.js";

/**
 * @import { PageName } from "../contract/index.js"
 * @import { Earlier, Entry, Fields, Kept, Standing, State, Work } from "./types.js"
 */

export const MOST_EARLIER = 30;
// A shorter text is typed again more quickly than a notice about it is read.
const SHORTEST_MISSED = 60;

/** @type {Standing} */
const UNTOUCHED = { state: {}, given: [] };

/** The options of a page that hold the visitor's work: their texts and their corpora. */
export function workParams(/** @type {PageName} */ page) {
  const { texts, names } = PAGES[page];
  return [...texts, ...Object.keys(names).filter((param) => names[param] === "corpus")];
}

/**
 * The changes that take out of a state the own tokenizers and corpora that are not `owned`.
 * @param {PageName} page
 * @param {State} state
 * @param {string[]} owned
 */
export function withoutRemoved(page, state, owned) {
  /** @type {Fields} */
  const fields = {};
  for (const [param, kind] of Object.entries(PAGES[page].names)) {
    const values = state[param] ?? [];
    const others = values.filter(
      (value) => !value || owned.includes(value) || (kind !== "corpus" && !value.startsWith(OWN)),
    );
    if (others.length < values.length) fields[param] = others.length ? others : null;
  }
  return fields;
}

/**
 * `work` once the visitor has left this entry as it stands.
 * @template {Work} Known
 * @param {Known} work
 * @param {Entry} entry
 * @returns {Known}
 */
export function withEntry(work, { page, state, given, unpicked, byLink }) {
  const { carries, picks } = PAGES[page];
  // A text that a jump brought, such as one token from the vocabulary, stays on its page.
  const following = carries.filter((param) => byLink || !given.includes(param));
  const carried = { ...work.carried, ...only(state, following) };
  // The other pages keep their tokenizer while it is among those compared, or else get the first.
  const compared = (picks === "tokenizers" && state.tokenizers?.filter(Boolean)) || [];
  if (compared.length && !compared.includes(carried.tokenizer?.[0]))
    carried.tokenizer = [compared[0]];
  return { ...work, pages: { ...work.pages, [page]: { state, given, unpicked } }, carried };
}

/**
 * A page as the visitor left it, with what they carry. `noRoomFor` could not join its tokenizers.
 * @param {PageName} page
 * @param {Work} left
 * @param {Kept} kept
 * @returns {Standing & { noRoomFor?: string }}
 */
export function onReturn(page, left, kept) {
  const { carries, picks, resets } = PAGES[page];
  const { state, given, unpicked } = left.pages[page] ?? kept.pages[page] ?? UNTOUCHED;
  const removed = (/** @type {State} */ some) => withoutRemoved(page, some, kept.owned);
  const carried = only(changed(left.carried, removed(left.carried)), carries);
  /** @type {Fields} */
  const fields = { ...removed(state), ...carried };
  const [name] = carried.tokenizer ?? [];
  const compared = picks === "tokenizers" && changed(state, fields).tokenizers?.filter(Boolean);
  let noRoomFor;
  if (name && compared && !compared.includes(name)) {
    if (unpicked)
      fields.tokenizers = null; // the page chooses others to suit it
    else if (compared.length < MOST_COMPARED) fields.tokenizers = [name, ...compared];
    else noRoomFor = name;
  }
  return {
    state: changed(state, withResets(state, fields, resets)),
    given: given.filter((param) => !(param in carried)),
    unpicked,
    noRoomFor,
  };
}

/**
 * A page that is opened on these fields. The tokenizers and the text come along, unless it names
 * others.
 * @param {PageName} page
 * @param {Fields} fields
 * @param {Work} left
 * @param {Kept} kept
 * @returns {Standing}
 */
export function onJump(page, fields, left, kept) {
  const { carries, picks } = PAGES[page];
  const { state, unpicked } = onReturn(page, left, kept);
  const along = [...carries.filter((param) => left.carried[param]), ...(picks ? [picks] : [])];
  return {
    state: changed(only(state, along), fields),
    given: workParams(page).filter((param) => fields[param] != null),
    unpicked: unpicked && !(picks && picks in fields),
  };
}

/**
 * The visitor's work that the next visit would find on a page, if any of it is in none of `states`.
 * @param {PageName} page
 * @param {Kept} kept
 * @param {State[]} states
 * @returns {Earlier | null}
 */
export function workMissingFrom(page, kept, states) {
  const { state, given } = onReturn(page, kept, kept);
  const params = workParams(page).filter(
    (param) =>
      state[param]?.some(Boolean) &&
      !given.includes(param) &&
      !states.some((other) => isSame(other[param], state[param])),
  );
  return params.length ? { page, state, params } : null;
}

/**
 * Keep an entry for the next visit. Work that it replaces is `replaced`, and is kept as earlier
 * work, unless the visitor had it before them as `seen` and changed it themselves.
 * @param {Kept} kept
 * @param {Entry} entry
 * @param {State} seen
 */
export function keepEntry(kept, entry, seen) {
  const next = withEntry(kept, entry);
  const { state: found } = onReturn(entry.page, next, next);
  const replaced = workMissingFrom(entry.page, kept, [seen, found]);
  return { kept: replaced ? withEarlier(next, replaced) : next, replaced };
}

/** @returns {Kept} */
export function withEarlier(/** @type {Kept} */ kept, /** @type {Earlier} */ work) {
  const isRepeat = (/** @type {Earlier} */ other) =>
    other.page === work.page &&
    workParams(work.page).every((param) => isSame(other.state[param], work.state[param]));
  const others = kept.earlier.filter((other) => !isRepeat(other));
  return { ...kept, earlier: [work, ...others].slice(0, MOST_EARLIER) };
}

/** Whether replaced work earns a notice. All of it is listed under Your work. */
export function isMissed(/** @type {Earlier} */ { page, state, params }) {
  return params.some(
    (param) => !PAGES[page].carries.includes(param) || state[param][0].length >= SHORTEST_MISSED,
  );
}
