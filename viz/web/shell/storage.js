// What this browser keeps, in IndexedDB: `files` by content hash, and small `values` by name.
// docs/reference.md has the format. A change to it needs a new VERSION and a migration.

const DATABASE = "tokentrace";
const VERSION = 1;

/** All values, so that they can be read at once. */
const values = new Map();
/** Files that could not be stored. They last as long as the page. */
const unsavedFiles = new Map();
const otherTabs = new BroadcastChannel(DATABASE);
/** @type {IDBDatabase | null} */
let database = null;
let onTrouble = (/** @type {string} */ _message) => {};

/** @param {IDBRequest} request */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {(store: IDBObjectStore) => IDBRequest} ask */
function read(storeName, ask) {
  return finished(ask(database.transaction(storeName).objectStore(storeName)));
}

/**
 * Resolves to whether the change was stored. If not, the visitor is told.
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

/** `trouble(message)` hears when something cannot be kept. The app then carries on without. */
export async function openStorage(trouble) {
  onTrouble = trouble;
  try {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("values");
      request.result.createObjectStore("files");
    };
    database = await finished(request);
    database.onversionchange = () => database.close();
    const [names, stored] = await Promise.all([
      read("values", (store) => store.getAllKeys()),
      read("values", (store) => store.getAll()),
    ]);
    for (const [index, name] of names.entries()) values.set(name, stored[index]);
  } catch {
    database = null;
    trouble("This browser refuses storage. Files that you add last only until you reload.");
  }
  otherTabs.onmessage = ({ data: [name, value] }) => hold(name, value);
}

function hold(name, value) {
  if (value === null) values.delete(name);
  else values.set(name, value);
}

export function recall(name) {
  return values.get(name) ?? null;
}

/** The values whose names start with `prefix`. */
export function recallAll(prefix) {
  return [...values].filter(([name]) => name.startsWith(prefix)).map(([, value]) => value);
}

/** Keep a value, or with null remove it. */
export function store(name, value) {
  hold(name, value);
  otherTabs.postMessage([name, value]);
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

/**
 * Keep a file's content, and resolve to its key.
 * @param {Blob} blob
 */
export async function storeFile(blob) {
  const bytes = await blob.arrayBuffer();
  const key = hashOf(new Uint8Array(bytes));
  if (!(await write("files", (files) => files.put(bytes, key)))) unsavedFiles.set(key, bytes);
  return key;
}

/** @returns {Promise<ArrayBuffer | undefined>} */
export async function recallFile(key) {
  if (unsavedFiles.has(key) || !database) return unsavedFiles.get(key);
  return read("files", (files) => files.get(key)).catch(() => undefined);
}

export function removeFile(key) {
  unsavedFiles.delete(key);
  return write("files", (files) => files.delete(key));
}

export async function removeEverything() {
  unsavedFiles.clear();
  await Promise.all([...values.keys()].map((name) => store(name, null)));
  await write("files", (files) => files.clear());
}
