// The visitor's own tokenizers and corpora, as records in the browser's storage.

import { recall, recallAll, removeFile, store, storeFile } from "./storage.js";

/**
 * A tokenizer is its files, or a shared one as `base`, with answers to its assumptions.
 * @typedef {{ name: string, key: string }} StoredFile
 * @typedef {{ files: StoredFile[], base?: string, answers: Record<string, string> }} Recipe
 * @typedef {Recipe & { name: string, added: number, formerNames?: string[] }} OwnTokenizer
 * @typedef {StoredFile & { size: number, added: number }} Corpus
 */

const TOKENIZER = "tokenizer:";
const CORPUS = "corpus:";
const LONGEST_NAME = 100;

const byAge = (a, b) => a.added - b.added;

/** @returns {OwnTokenizer[]} */
export function ownTokenizers() {
  return recallAll(TOKENIZER).sort(byAge);
}

/** @returns {OwnTokenizer | null} */
export function ownTokenizer(name) {
  return recall(TOKENIZER + name);
}

/** What the tokenizer that had this name is called now, or undefined if it is gone. */
export function presentName(name) {
  const renamed = () => ownTokenizers().findLast((each) => each.formerNames?.includes(name));
  return (ownTokenizer(name) ?? renamed())?.name;
}

/** Those of a state's texts that are short enough to be a tokenizer's name. */
export function possibleNames(/** @type {import("./state.js").State} */ state) {
  return Object.values(state)
    .flat()
    .filter((text) => text.length <= 2 * LONGEST_NAME + 10);
}

/** @returns {Corpus[]} */
export function corpora() {
  return recallAll(CORPUS).sort(byAge);
}

/** A name that fits in the picker, and that the server gives back unchanged. */
export function cleanName(name) {
  const printable = name.replace(/\p{C}/gu, "\ufffd").replace(/\p{Z}/gu, " ").trim();
  return [...printable].slice(0, LONGEST_NAME).join("");
}

/** @param {Recipe} recipe */
function contentOf({ files, base, answers }) {
  return JSON.stringify([files, base ?? null, answers]);
}

/**
 * Keep a tokenizer, and resolve to its name: `wanted`, with a number if that is taken.
 * One that is already here under that name is not added twice.
 * @param {Recipe} recipe
 * @param {string[]} reserved the names that the server offers
 */
export async function addTokenizer(wanted, recipe, reserved) {
  for (let number = 1; ; number++) {
    const name = number === 1 ? cleanName(wanted) : `${cleanName(wanted)} (${number})`;
    const other = ownTokenizer(name);
    if (other && contentOf(other) === contentOf(recipe)) return name;
    if (!other && !reserved.includes(name)) {
      await saveTokenizer({ ...recipe, name, added: Date.now() });
      return name;
    }
  }
}

/** @param {OwnTokenizer} tokenizer */
export function saveTokenizer(tokenizer) {
  return store(TOKENIZER + tokenizer.name, tokenizer);
}

export async function renameTokenizer(name, next) {
  const tokenizer = ownTokenizer(name);
  const formerNames = [...(tokenizer.formerNames ?? []), name];
  await saveTokenizer({ ...tokenizer, name: next, formerNames });
  await store(TOKENIZER + name, null);
}

export async function removeTokenizer(name) {
  const keys = ownTokenizer(name)?.files.map((file) => file.key) ?? [];
  await store(TOKENIZER + name, null);
  await removeUnused(keys);
}

/** @param {File} file */
export async function addCorpus(file) {
  const key = await storeFile(file);
  await store(CORPUS + key, { name: file.name, key, size: file.size, added: Date.now() });
  return key;
}

export async function removeCorpus(key) {
  await store(CORPUS + key, null);
  await removeUnused([key]);
}

/** Remove those of these files that no tokenizer or corpus needs. */
export function removeUnused(keys) {
  const used = [...corpora(), ...ownTokenizers().flatMap((tokenizer) => tokenizer.files)];
  const unused = keys.filter((key) => !used.some((file) => file.key === key));
  return Promise.all(unused.map(removeFile));
}
