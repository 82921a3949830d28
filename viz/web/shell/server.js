// Asking the server. It keeps nothing that it cannot ask for again, so any process can answer,
// and a request that fails is simply sent again. `viz/framework/request.py` reads them.

import { ownTokenizer, possibleNames } from "./own.js";
import { recall, recallFile, store } from "./storage.js";

const ADDRESS = new URL("../../../ask", import.meta.url);
const MOST_ATTACHED_BYTES = 128 * 2 ** 20;
const GATEWAY_ERRORS = [502, 503, 504];
const RETRY_MS = 1000;
const PATIENCE_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 20;

/** The server could not be reached. Trying again may help. */
export class Offline extends Error {}

export function randomName() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("");
}

export function pauseBeforeRetry() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/** Wait until the server can be reached, and resolve to whether there was a break. */
export async function outlastBreak() {
  for (let hadBreak = false; ; hadBreak = true) {
    const asked = fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
    if ((await asked.catch(() => null))?.ok) return hadBreak;
    await pauseBeforeRetry();
  }
}

/** The secret that this browser's files belong to on the server. */
function visitor() {
  if (!recall("visitor")) store("visitor", randomName());
  return recall("visitor");
}

/** The recipes of the visitor's own tokenizers that a request names. */
function ownIn(request) {
  const named = possibleNames({ ...request.state, ...request.arguments }).map(ownTokenizer);
  return Object.fromEntries(named.filter(Boolean).map((each) => [each.name, each]));
}

async function post(request, files) {
  const sizes = [...files].map(([key, bytes]) => [key, bytes.byteLength]);
  const line = `${JSON.stringify({ ...request, files: sizes })}\n`;
  const body = files.size ? new Blob([line, ...files.values()]) : line;
  const size = body instanceof Blob ? body.size : line.length;
  // A connection can die without a word, as when a laptop changes network.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS + size / SLOWEST_BYTES_PER_MS);
  const headers = { "Content-Type": "application/x-tokentrace" };
  try {
    const response = await fetch(ADDRESS, { method: "POST", headers, body, signal: giveUp.signal });
    clearTimeout(timer);
    if (GATEWAY_ERRORS.includes(response.status)) throw new Offline();
    if (!response.ok) return refusal(response.status);
    const name = response.headers.get("X-File-Name");
    if (!name) return await response.json();
    return { fields: { file: { name: decodeURIComponent(name), blob: await response.blob() } } };
  } catch {
    throw new Offline();
  } finally {
    clearTimeout(timer);
  }
}

function refusal(status) {
  const message =
    status === 413
      ? "This is more than the server takes in one request."
      : `The server could not answer (error ${status}). Your work is still here.`;
  return { fields: { problems: [{ message, retry: true }] }, parts: {} };
}

/**
 * One answer, as `{ fields, parts }`. Files that the server lacks are sent along with the request.
 * Rejects with Offline.
 */
export async function ask(request) {
  const lost = [];
  const whole = {
    ...request,
    own: { ...ownIn(request), ...request.own },
    visitor: visitor(),
    lost,
  };
  let files = new Map();
  for (;;) {
    const answer = await post(whole, files);
    if (!answer.fields.need) return answer;
    // What was sent before goes again if it fits: the next request may reach another process.
    files = await filesFor([...answer.fields.need, ...files.keys()], lost);
  }
}

async function filesFor(keys, lost) {
  const files = new Map();
  let size = 0;
  for (const key of new Set(keys)) {
    const bytes = await recallFile(key);
    if (!bytes) {
      lost.push(key);
    } else if (size + bytes.byteLength <= MOST_ATTACHED_BYTES) {
      files.set(key, bytes);
      size += bytes.byteLength;
    }
  }
  return files;
}
