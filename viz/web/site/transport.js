// How a request travels on a static site: to a worker that runs `viz/site/browser/page_worker.py`.
// A worker that has ended is replaced, and the next is sent what it lacks, as a new server is.

import { Ended, startPython } from "./python.js";
import { createRuntime, Gone } from "./runtime.js";

/**
 * @import { Say, Send } from "../shell/transport.js"
 * @import { Request } from "../shell/types.js"
 * @import { Site, Values } from "./types.js"
 */

const SAY_MS = 500;
const GONE = "Some of this site's files are missing. It may have been updated: reload the page.";

function problem(/** @type {string} */ message) {
  return Response.json({ fields: { problems: [{ message, retry: true }] } });
}

function responseOf(/** @type {Values} */ [text, type, gzipped]) {
  if (!gzipped) return new Response(text);
  const headers = { "X-File-Name": encodeURIComponent(String(text)), "Content-Type": String(type) };
  const file = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(file, { headers });
}

/**
 * @param {Site} site
 * @param {URL} home
 */
export function createTransport(site, home) {
  const runtime = createRuntime(site.runtime, home);
  /** @type {ReturnType<typeof startPython> | null} */
  let python = null;
  /** @type {string[]} the label and the mark of the job that keeps the worker busy, if one does */
  let busyWith = [];

  async function running() {
    const files = await runtime.fetch();
    if (!python || python.hasEnded) {
      const module = "viz.site.browser.page_worker";
      busyWith = [];
      const setup = { module, runtime: files, home: home.href, contents: site.contents };
      python = startPython(setup, (news) => {
        busyWith = news.map(String);
      });
    }
    return python;
  }

  function preparedAnswer(/** @type {Request} */ { page, action, state = {} }) {
    if (action) return page === "picker" && action === "catalogue" ? site.catalogue : undefined;
    const isOpening = Object.entries(state).every(
      ([name, texts]) => name === "tokenizer" && texts.join() === site.firstName,
    );
    return isOpening && !python?.hasStarted ? site.openingViews[page] : undefined;
  }

  /** A request that is slow says why. Ending the worker is the only way to stop it. */
  function explain(/** @type {Say} */ say, /** @type {() => void} */ cancel) {
    if (!python) say("Downloading Python, which runs in your browser", runtime.share, null);
    else if (!python.hasStarted) say("Starting Python in your browser", null, null);
    else say(busyWith[0] ?? "Working", null, cancel);
  }

  /** @type {Send} */
  async function send(body, say) {
    const prepared = typeof body === "string" && preparedAnswer(JSON.parse(body));
    if (prepared) return new Response(prepared);

    let isCancelled = false;
    function cancel() {
      isCancelled = true;
      python?.end("cancelled");
    }
    const saying = setInterval(() => explain(say, cancel), SAY_MS);
    try {
      const data = typeof body === "string" ? new TextEncoder().encode(body) : body;
      return responseOf(await (await running()).call("respond", data));
    } catch (error) {
      if (isCancelled) return cancelled(await requestIn(body));
      if (error instanceof Gone) return problem(GONE);
      if (error instanceof Ended)
        return error.why === "cancelled" ? send(body, say) : problem(error.message);
      if (!python) throw error; // the runtime has not arrived, and the shell tries again
      console.error(error);
      return problem("This met a fault in tokentrace. Your work is still here.");
    } finally {
      clearInterval(saying);
    }
  }

  function cancelled(/** @type {Request} */ { action }) {
    const [label = "Working", ...stopped] = busyWith;
    const wait = action ? null : { label, share: null, cancelled: true, stopped };
    return Response.json({ fields: { wait, problems: [] } });
  }

  return { send, start: running };
}

/** @returns {Promise<Request>} the body's first line. Any files follow it */
async function requestIn(/** @type {string | Blob} */ body) {
  const text = await new Response(body).text();
  return JSON.parse(text.slice(0, text.indexOf("\n")));
}
