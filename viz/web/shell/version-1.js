// Reads what the first release kept. It knew a visitor's own tokenizer by its name alone.

import { PAGES } from "../contract/page-list.js";
import { OWN } from "./state.js";

/**
 * @import { PageName } from "../contract/index.js"
 * @import { Entry, OwnTokenizer, State } from "./types.js"
 * @typedef {Pick<OwnTokenizer, "name" | "files" | "base" | "added"> &
 *   { answers: Record<string, string>, formerNames?: string[] }} OldTokenizer
 * @typedef {Omit<Entry, "given"> & { own?: string[], borrowed?: boolean }} OldEntry
 */

/**
 * @param {PageName} page
 * @param {State} state
 * @param {(name: string) => string} valueFor
 * @returns {State}
 */
function withValues(page, state, valueFor) {
  const { names } = PAGES[page];
  const renamed = Object.entries(state).map(([param, texts]) => [
    param,
    names[param] === "tokenizer" ? texts.map(valueFor) : texts,
  ]);
  return Object.fromEntries(renamed);
}

/** All stored values, by their names, as this version keeps them. */
export function valuesFromVersion1(/** @type {Map<string, unknown>} */ old) {
  const values = new Map([...old].filter(([name]) => !name.startsWith("tokenizer:")));
  /** @type {Map<string, string>} */
  const keys = new Map();
  for (const [storedAs, value] of old) {
    if (values.has(storedAs)) continue;
    const { answers, formerNames = [], ...rest } = /** @type {OldTokenizer} */ (value);
    const key = `${OWN}${rest.added.toString(36)}-${keys.size}`;
    const version1Names = [rest.name, ...formerNames];
    values.set(key, { ...rest, key, assume: answers, version1Names });
    keys.set(rest.name, key);
  }
  const valueFor = (/** @type {string} */ name) => keys.get(name) ?? name;
  for (const page of /** @type {PageName[]} */ (Object.keys(PAGES))) {
    const left = /** @type {{ state: State } | undefined} */ (old.get(`page:${page}`));
    if (left)
      values.set(`page:${page}`, { state: withValues(page, left.state, valueFor), given: [] });
  }
  const carried = /** @type {State | undefined} */ (old.get("carried"));
  if (carried) values.set("carried", withValues("explore", carried, valueFor));
  return values;
}

/**
 * `own` has the names in its state that meant the visitor's own tokenizers.
 * @param {OldEntry} old
 * @param {OwnTokenizer[]} tokenizers
 * @returns {Entry}
 */
export function entryFromVersion1({ own = [], borrowed, ...entry }, tokenizers) {
  function valueFor(/** @type {string} */ name) {
    if (!own.includes(name)) return name;
    const found =
      tokenizers.find((each) => each.version1Names?.[0] === name) ??
      tokenizers.findLast((each) => each.version1Names?.includes(name));
    return found?.key ?? `${OWN}removed`;
  }
  const state = withValues(entry.page, entry.state, valueFor);
  return { ...entry, state, given: borrowed ? ["text"] : [] };
}
