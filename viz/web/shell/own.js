// The visitor's own tokenizers and corpora, as records in the browser's storage.

import { OWN } from "./state.js";
import {
  holdFile,
  recall,
  recallAll,
  releaseFile,
  removeFile,
  store,
  storedFiles,
  storeFile,
} from "./storage.js";

/** @import { Corpus, OwnTokenizer, Recipe } from "./types.js" */

const CORPUS = "corpus:";
const LONGEST_NAME = 100;

export function randomName() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("");
}

export function ownTokenizers() {
  const all = /** @type {OwnTokenizer[]} */ ([...recallAll(OWN).values()]);
  return all.sort((a, b) => a.added - b.added);
}

export function corpora() {
  const all = /** @type {Corpus[]} */ ([...recallAll(CORPUS).values()]);
  return all.sort((a, b) => a.added - b.added);
}

/** The tokenizer that an option's value names, if it is one of the visitor's own. */
export function ownTokenizer(/** @type {string} */ value) {
  return value.startsWith(OWN) ? /** @type {OwnTokenizer | null} */ (recall(value)) : null;
}

/** Whether a stored value of this name is a tokenizer or a corpus. */
export function isRecord(/** @type {string} */ name) {
  return name.startsWith(OWN) || name.startsWith(CORPUS);
}

/** The name for people of what an option's value names. */
export function nameOf(/** @type {string} */ value) {
  if (value.startsWith(OWN)) return ownTokenizer(value)?.name ?? "a removed tokenizer";
  return /** @type {Corpus | null} */ (recall(CORPUS + value))?.name ?? value;
}

/** A name that fits in the picker, and that the server gives back unchanged. */
export function cleanName(/** @type {string} */ name) {
  const printable = name.replace(/\p{C}/gu, "\ufffd").replace(/\p{Z}/gu, " ").trim();
  return [...printable].slice(0, LONGEST_NAME).join("");
}

function contentOf(/** @type {Recipe} */ { files, base, assume }) {
  return JSON.stringify([files, base ?? null, assume]);
}

/**
 * Keep a tokenizer, and resolve to its record. It is called `wanted`, with a number if that is
 * taken. One that is already here under that name is not added twice.
 * @param {string} wanted
 * @param {Recipe} recipe
 * @param {string[]} reserved the names in the catalogue
 */
export async function addTokenizer(wanted, recipe, reserved) {
  for (let number = 1; ; number++) {
    const name = number === 1 ? cleanName(wanted) : `${cleanName(wanted)} (${number})`;
    const other = ownTokenizers().find((each) => each.name === name);
    if (other && contentOf(other) === contentOf(recipe)) return saveTokenizer(other);
    if (other || reserved.includes(name)) continue;
    return saveTokenizer({
      ...recipe,
      key: OWN + randomName().slice(-12),
      name,
      added: Date.now(),
    });
  }
}

/** Store a tokenizer with its files, and remove those that it no longer needs. */
export async function saveTokenizer(/** @type {OwnTokenizer} */ tokenizer) {
  const before = ownTokenizer(tokenizer.key);
  const files = tokenizer.files.map(({ key }) => storeFile(key));
  await Promise.all([...files, store(tokenizer.key, tokenizer)]);
  await Promise.all(unused(before?.files ?? []).map(removeFile));
  return tokenizer;
}

export async function addCorpus(/** @type {File} */ file) {
  const key = await holdFile(file);
  await saveCorpus({ name: file.name, key, size: file.size, added: Date.now() });
  return key;
}

async function saveCorpus(/** @type {Corpus} */ corpus) {
  await storeFile(corpus.key);
  await store(CORPUS + corpus.key, corpus);
}

/** Remove a tokenizer or a corpus, and resolve to a function that brings it back. */
export async function remove(/** @type {OwnTokenizer | Corpus} */ record) {
  const isTokenizer = "files" in record;
  await store(isTokenizer ? record.key : CORPUS + record.key, null);
  await Promise.all(unused(isTokenizer ? record.files : [record]).map(removeFile));
  return () => (isTokenizer ? saveTokenizer(record) : saveCorpus(record));
}

/** Remove all that the browser keeps, and resolve to a function that brings it back. */
export async function removeEverything() {
  const [values, files] = [[...recallAll("")], await storedFiles()];
  await Promise.all([...values.map(([name]) => store(name, null)), ...files.map(removeFile)]);
  return async () => {
    await Promise.all(files.map(storeFile));
    await Promise.all(values.map(([name, value]) => store(name, value)));
  };
}

/** Let go of those of these held files that did not become part of a tokenizer. */
export function releaseUnused(/** @type {{ key: string }[]} */ files) {
  unused(files).forEach(releaseFile);
}

/** The keys of those of these files that no tokenizer or corpus needs. */
function unused(/** @type {{ key: string }[]} */ files) {
  const used = [...corpora(), ...ownTokenizers().flatMap((tokenizer) => tokenizer.files)];
  return files.map(({ key }) => key).filter((key) => !used.some((file) => file.key === key));
}
