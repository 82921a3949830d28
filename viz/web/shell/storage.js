// What this browser keeps, in IndexedDB: `files` by content hash, and small `values` by name.
// docs/reference/saved-data.md has the format. A change needs a new VERSION and a migration.

import { setting } from "./setting.js";
import { valuesFromVersion1 } from "./version-1.js";

const VERSION = 2;

/** @type {Map<string, unknown>} all values, so that they can be read at once */
const values = new Map();
/** @type {Map<string, ArrayBuffer>} files that are not stored, or not yet. They last until a reload */
const heldFiles = new Map();
/** @type {BroadcastChannel | null} */
let otherTabs = null;
/** @type {IDBDatabase | null} */
let database = null;
let onTrouble = (/** @type {string} */ _message) => {};
/** @type {Set<(name: string) => void>} */
const listeners = new Set();

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<Map<string, unknown>>} */
async function readAll(/** @type {IDBObjectStore} */ all) {
  const [names, stored] = await Promise.all([finished(all.getAllKeys()), finished(all.getAll())]);
  return new Map(names.map((name, index) => [String(name), stored[index]]));
}

/**
 * Resolves to whether the change was stored. If not, the visitor is told.
 * @param {"values" | "files"} storeName
 * @param {(store: IDBObjectStore) => unknown} change
 */
async function write(storeName, change) {
  if (!database) return false;
  try {
    const transaction = database.transaction(storeName, "readwrite");
    change(transaction.objectStore(storeName));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return true;
  } catch {
    onTrouble("This browser's storage is full. What you add now lasts only until you reload.");
    return false;
  }
}

/** It runs in one transaction, so that an upgrade that fails leaves the old version whole. */
async function upgrade(/** @type {IDBTransaction} */ transaction, /** @type {number} */ from) {
  if (from === 0) {
    transaction.db.createObjectStore("values");
    transaction.db.createObjectStore("files");
    return;
  }
  const all = transaction.objectStore("values");
  const upgraded = valuesFromVersion1(await readAll(all));
  all.clear();
  for (const [name, value] of upgraded) all.put(value, name);
}

/** `trouble(message)` hears when something cannot be kept. The app then carries on without. */
export async function openStorage(/** @type {(message: string) => void} */ trouble) {
  onTrouble = trouble;
  try {
    const request = indexedDB.open(setting.storage, VERSION);
    request.onupgradeneeded = ({ oldVersion }) => {
      const transaction = /** @type {IDBTransaction} */ (request.transaction);
      upgrade(transaction, oldVersion).catch(() => transaction.abort());
    };
    const opened = await finished(request);
    opened.onversionchange = () => opened.close();
    const stored = await readAll(opened.transaction("values").objectStore("values"));
    for (const [name, value] of stored) values.set(name, value);
    otherTabs = new BroadcastChannel(`${setting.storage}-${VERSION}`);
    otherTabs.onmessage = ({ data: [name, value] }) => hold(name, value);
    database = opened;
  } catch {
    trouble("This browser refuses storage. Files that you add last only until you reload.");
  }
}

/** `listener(name)` hears of each value that this tab or another stores. */
export function watchStorage(/** @type {(name: string) => void} */ listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function hold(/** @type {string} */ name, /** @type {unknown} */ value) {
  if (value === null) values.delete(name);
  else values.set(name, value);
  for (const listener of listeners) listener(name);
}

export function recall(/** @type {string} */ name) {
  return values.get(name) ?? null;
}

/** The values whose names start with `prefix`, by their names. */
export function recallAll(/** @type {string} */ prefix) {
  return new Map([...values].filter(([name]) => name.startsWith(prefix)));
}

/** Keep a value, or with null remove it. */
export function store(/** @type {string} */ name, /** @type {unknown} */ value) {
  hold(name, value);
  otherTabs?.postMessage([name, value]);
  return write("values", (all) => (value === null ? all.delete(name) : all.put(value, name)));
}

/**
 * Two 32-bit multiplicative hashes and the length. It need only tell one visitor's files apart,
 * and browsers withhold SHA-256 from pages served over plain HTTP, as a class's are.
 * @param {Uint8Array} bytes
 */
function hashOf(bytes) {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let index = 0; index < bytes.length; index++) {
    first = Math.imul(first ^ bytes[index], 0x01000193);
    second = Math.imul(second ^ bytes[index], 0x85ebca6b);
    second ^= second >>> 15;
  }
  return [first >>> 0, second >>> 0, bytes.length].map((part) => part.toString(36)).join("-");
}

/** Hold a file's content in memory, and resolve to its key. `storeFile` then keeps it. */
export async function holdFile(/** @type {Blob} */ blob) {
  const bytes = await blob.arrayBuffer();
  const key = hashOf(new Uint8Array(bytes));
  heldFiles.set(key, bytes);
  return key;
}

/** Let go of a file that was held and is not wanted. */
export function releaseFile(/** @type {string} */ key) {
  heldFiles.delete(key);
}

export async function storeFile(/** @type {string} */ key) {
  const bytes = heldFiles.get(key);
  if (bytes && (await write("files", (files) => files.put(bytes, key)))) heldFiles.delete(key);
}

/** @returns {Promise<ArrayBuffer | undefined>} */
export async function recallFile(/** @type {string} */ key) {
  if (heldFiles.has(key) || !database) return heldFiles.get(key);
  const files = database.transaction("files").objectStore("files");
  return finished(files.get(key)).catch(() => undefined);
}

/** Remove a file from storage. It is held until a reload, so that `storeFile` can undo this. */
export async function removeFile(/** @type {string} */ key) {
  const bytes = await recallFile(key);
  if (bytes) heldFiles.set(key, bytes);
  await write("files", (files) => files.delete(key));
}

/** The keys of all stored files. */
export async function storedFiles() {
  if (!database) return [];
  const keys = await finished(database.transaction("files").objectStore("files").getAllKeys());
  return keys.map(String);
}
