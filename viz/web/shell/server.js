// Asking the server. It keeps nothing that it cannot ask for again, so any process can answer,
// and a request that fails is simply sent again.

import { ownTokenizer, randomName } from "./own.js";
import { setting } from "./setting.js";
import { recall, recallFile, store } from "./storage.js";

/**
 * @import { Say } from "./transport.js"
 * @import { Answer, Parts, Request } from "./types.js"
 * @typedef {{ fields: Answer, parts?: Parts }} Reply
 */

const MOST_ATTACHED_BYTES = 128 * 2 ** 20;
const GATEWAY_ERRORS = [502, 503, 504];
const RETRY_MS = 1000;
const MOST_SENDS = 3;
const REFUSAL_MS = 60_000;
const NOT_KEPT = "The server is not taking your files. It may be full, so try again in a moment.";

/** @type {Map<string, Promise<unknown>>} the files that are on their way, by their keys */
const uploads = new Map();
/** @type {Map<string, { reply: Reply, until: number }>} the refusal that each file last met */
const refusals = new Map();

export function pauseBeforeRetry() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/** Wait until our code can be fetched, and resolve to whether there was a break. */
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
function ownIn(/** @type {Request} */ request) {
  const values = [request.state, request.arguments].flatMap((state) => Object.values(state ?? {}));
  const named = values.flat().flatMap((value) => ownTokenizer(value) ?? []);
  return Object.fromEntries(named.map((each) => [each.key, each]));
}

/**
 * @param {object} request
 * @param {Map<string, ArrayBuffer>} files
 * @param {Say} say
 * @returns {Promise<Reply | null>}
 */
async function exchange(request, files, say) {
  const sizes = [...files].map(([key, bytes]) => [key, bytes.byteLength]);
  const line = `${JSON.stringify({ ...request, files: sizes })}\n`;
  try {
    const response = await setting.send(
      files.size ? new Blob([line, ...files.values()]) : line,
      say,
    );
    if (GATEWAY_ERRORS.includes(response.status)) return null;
    if (!response.ok) return refusal(whyRefused(response.status));
    const name = response.headers.get("X-File-Name");
    if (!name) return await response.json();
    return { fields: { file: { name: decodeURIComponent(name), blob: await response.blob() } } };
  } catch {
    return null;
  }
}

function whyRefused(/** @type {number} */ status) {
  if (status === 413) return "This is more than the server takes in one request.";
  return `The server could not answer (error ${status}). Your work is still here.`;
}

/** @returns {Reply} */
function refusal(/** @type {string} */ message) {
  return { fields: { problems: [{ message, retry: true }] } };
}

/**
 * One reply, or null if the server cannot be reached. Files that it lacks are sent along.
 * @param {Request} request
 * @param {Say} say
 * @returns {Promise<Reply | null>}
 */
export async function ask(request, say) {
  /** @type {string[]} */
  const lost = [];
  const own = { ...ownIn(request), ...request.own };
  const whole = { ...request, own, visitor: visitor(), lost };
  /** @type {Map<string, number>} how often each file has gone with this request */
  const sent = new Map();
  let reply = await exchange(whole, new Map(), say);
  while (reply?.fields.need) {
    const { need } = reply.fields;
    const refused = need.map((key) => refusals.get(key)).find(Boolean);
    if (refused && !request.retry && Date.now() < refused.until) return refused.reply;
    if (need.some((key) => sent.get(key) === MOST_SENDS)) return remember(need, refusal(NOT_KEPT));
    const underWay = need.flatMap((key) => uploads.get(key) ?? []);
    if (underWay.length) await Promise.all(underWay);
    // A file is asked for again when requests reach different processes. Then all go together.
    const keys = need.some((key) => sent.has(key)) ? [...need, ...sent.keys()] : need;
    const answered = !underWay.length && (await upload(keys));
    reply = answered || (await exchange(whole, new Map(), say));
  }
  return reply;

  async function upload(/** @type {string[]} */ keys) {
    const sending = filesFor(keys, lost).then(async (files) => {
      for (const key of [...files.keys(), ...lost]) sent.set(key, (sent.get(key) ?? 0) + 1);
      return remember([...files.keys()], await exchange(whole, files, say));
    });
    for (const key of keys) uploads.set(key, sending);
    return sending.finally(() => {
      for (const key of keys) uploads.delete(key);
    });
  }
}

/** Files that the server would not take go again on Retry or later, and not with every key. */
function remember(/** @type {string[]} */ keys, /** @type {Reply | null} */ reply) {
  const problems = reply?.fields.problems?.filter(({ retry }) => retry) ?? [];
  const until = Date.now() + REFUSAL_MS;
  for (const key of keys) {
    if (problems.length) refusals.set(key, { reply: { fields: { problems } }, until });
    else refusals.delete(key);
  }
  return reply;
}

async function filesFor(/** @type {string[]} */ keys, /** @type {string[]} */ lost) {
  /** @type {Map<string, ArrayBuffer>} */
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
