// Fetching a file with progress, for the runtime, the prepared tokenizers and the Hub.

const STALL_MS = 30_000;

/**
 * `status` is 0 if there was no answer, or if it broke off or stalled.
 * @typedef {{ status: number, code: string, data: Uint8Array<ArrayBuffer> }} Downloaded
 */

/**
 * Start a download. `onBytes(done, total)` hears how far it is; `total` is 0 if it is not known.
 * It stops after `mostBytes`.
 * @param {string} url
 * @param {(done: number, total: number) => void} onBytes
 * @param {number} mostBytes
 */
export function download(url, onBytes, mostBytes = Infinity) {
  const stop = new AbortController();
  const abort = () => stop.abort();
  let timer = setTimeout(abort, STALL_MS);

  /** @returns {Promise<Downloaded>} */
  async function read() {
    const response = await fetch(url, { signal: stop.signal, referrerPolicy: "no-referrer" });
    const total = Math.min(Number(response.headers.get("Content-Length")), mostBytes);
    const reader = response.body?.getReader();
    const chunks = [];
    for (let done = 0; reader && done < mostBytes; ) {
      const { value } = await reader.read();
      if (!value) break;
      clearTimeout(timer);
      timer = setTimeout(abort, STALL_MS);
      chunks.push(value);
      done += value.length;
      onBytes(done, done > total ? 0 : total); // a compressed file's length is less than its own
    }
    const data = new Uint8Array(await new Blob(chunks).arrayBuffer()).subarray(0, mostBytes);
    return { status: response.status, code: response.headers.get("X-Error-Code") ?? "", data };
  }

  const finished = read()
    .catch(() => ({ status: 0, code: "", data: new Uint8Array() }))
    .finally(() => {
      clearTimeout(timer);
      abort();
    });
  return { finished, abort };
}
