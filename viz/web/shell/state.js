// A page's state is its link parameters: a list of texts for each name. These functions are pure.

/** @import { Fields, State, Value } from "./types.js" */

/** The most tokenizers on a page that takes several. */
export const MOST_COMPARED = 6;
/** How the value that names a visitor's own tokenizer begins. No Hub id has a colon there. */
export const OWN = "own:";

/**
 * @param {Value | readonly Value[]} value
 * @returns {string[]}
 */
function textsOf(value) {
  // One empty text says "none of them", which is not the same as the default.
  if (Array.isArray(value)) return value.length ? value.flatMap(textsOf) : [""];
  return [String(typeof value === "boolean" ? Number(value) : value).toWellFormed()];
}

/** @returns {State} */
export function stateOf(/** @type {Iterable<string[]>} */ pairs) {
  /** @type {Map<string, string[]>} */
  const grouped = new Map();
  for (const [name, text] of pairs) grouped.set(name, [...(grouped.get(name) ?? []), text]);
  return Object.fromEntries(grouped);
}

export function pairsOf(/** @type {State} */ state) {
  return Object.entries(state).flatMap(([name, texts]) => texts.map((text) => [name, text]));
}

/** The part of a state that has these names. */
export function only(/** @type {State} */ state, /** @type {string[]} */ names) {
  return Object.fromEntries(Object.entries(state).filter(([name]) => names.includes(name)));
}

export function isSame(/** @type {string[]} */ first = [], /** @type {string[]} */ second = []) {
  return first.length === second.length && first.every((text, index) => text === second[index]);
}

/**
 * The fields, with a null for each name that one of their changes resets.
 * @param {State} state
 * @param {Fields} fields
 * @param {Record<string, string[]>} resets for each name, those that its change removes
 * @returns {Fields}
 */
export function withResets(state, fields, resets) {
  const next = changed(state, fields);
  const moved = Object.keys(fields).filter((name) => !isSame(state[name], next[name]));
  const names = moved.flatMap((name) => resets[name] ?? []);
  return { ...Object.fromEntries(names.map((name) => [name, null])), ...fields };
}

/**
 * @param {State} state
 * @param {Fields} fields
 * @returns {State}
 */
export function changed(state, fields) {
  const next = { ...state };
  for (const [name, value] of Object.entries(fields)) {
    if (value == null) delete next[name];
    else next[name] = textsOf(value);
  }
  return next;
}
