// How a request travels to the server. A static site puts a worker in its place: see setting.js.

const MOST_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 20;

/**
 * `Say` tells the visitor what a request waits for, until its answer comes.
 * `Send` rejects if the request did not get through, and is then tried again.
 * @typedef {(label: string, share: number | null, onCancel: (() => void) | null) => void} Say
 * @typedef {(body: string | Blob, say: Say) => Promise<Response>} Send
 */

/** @type {Send} */
export async function post(body) {
  const address = new URL("../../../ask", import.meta.url);
  const size = body instanceof Blob ? body.size : body.length;
  // A connection can die without a word, as when a laptop changes network.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), MOST_MS + size / SLOWEST_BYTES_PER_MS);
  const headers = { "Content-Type": "application/x-tokentrace" };
  try {
    return await fetch(address, { method: "POST", headers, body, signal: giveUp.signal });
  } finally {
    clearTimeout(timer);
  }
}
