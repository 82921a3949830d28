// Fetching what a worker starts from. It is kept in memory, so that a restart needs no network.

import { download } from "./download.js";

/** @import { Runtime, Site } from "./types.js" */

/** The site no longer has a file that this page names. */
export class Gone extends Error {}

/**
 * @param {Site["runtime"]} files
 * @param {URL} home
 */
export function createRuntime(files, home) {
  const parts = Object.entries(files).map(([name, file]) => ({
    ...file,
    name,
    done: 0,
    blob: /** @type {Promise<Blob> | null} */ (null),
  }));

  async function fetchPart(/** @type {(typeof parts)[number]} */ part) {
    const { status, data } = await download(new URL(part.path, home).href, (done) => {
      part.done = done;
    }).finished;
    if (status === 200 && data.length) return new Blob([data]);
    part.blob = null; // the next request tries again
    part.done = 0;
    throw status === 404 ? new Gone() : new Error(`${part.path} did not arrive`);
  }

  return {
    async fetch() {
      const all = parts.map(async (part) => {
        part.blob ??= fetchPart(part);
        return [part.name, await part.blob];
      });
      return /** @type {Runtime} */ (Object.fromEntries(await Promise.all(all)));
    },
    /** How much has arrived, from 0 to 1. */
    get share() {
      const sum = (/** @type {"done" | "size"} */ key) =>
        parts.reduce((total, part) => total + part[key], 0);
      return Math.min(sum("done") / sum("size"), 1);
    },
  };
}
