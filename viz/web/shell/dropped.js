// The files in a drop, those inside folders included.

/** @typedef {{ path: string, open: () => Promise<Blob> }} Brought a file, which may not be needed */

/** @returns {Brought} */
export function brought(/** @type {File} */ file) {
  return { path: file.webkitRelativePath || file.name, open: async () => file };
}

/**
 * Call it while the drop is being handled: its items are gone afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<{ loose: Brought[], inFolders: Brought[] | null }>} null if it had no folder
 */
export async function droppedFiles(transfer) {
  const loose = [];
  const folders = [];
  for (const item of transfer.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry);
    else if (file) loose.push(brought(file));
  }
  const inFolders = folders.length ? (await Promise.all(folders.map(filesIn))).flat() : null;
  return { loose, inFolders };
}

/** @returns {Promise<Brought[]>} */
async function filesIn(/** @type {FileSystemEntry} */ entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path: entry.fullPath.slice(1), open: () => new Promise(file.file.bind(file)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} a browser gives them a batch at a time */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!batch.length) return found.flat();
    const shown = batch.filter(({ name }) => !name.startsWith(".")); // such as .git
    found.push(...(await Promise.all(shown.map(filesIn))));
  }
}
