// One Python in a worker of its own, as its parent sees it. `worker.js` is the other half.

/** @import { Message, Setup, Values } from "./types.js" */

// Why a worker may end, as the visitor is told it.
const ENDINGS = {
  cancelled: "This was cancelled.",
  runaway: "The chat template ran past its time limit, and was stopped.",
  crashed: "This stopped before it had finished. It may have run out of memory.",
  unstarted:
    "Python could not start in this browser. Reload the page. If that does not help, try a " +
    "newer browser.",
};

/** The worker ended before it had answered. */
export class Ended extends Error {
  /** @param {keyof typeof ENDINGS} why */
  constructor(why) {
    super(ENDINGS[why]);
    this.why = why;
  }
}

/**
 * `onNews(values)` hears what Python passes to `bridge.tell`.
 * @param {Setup} setup
 * @param {(values: Values) => void} onNews
 */
export function startPython(setup, onNews) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, PromiseWithResolvers<Values>>} */
  const calls = new Map();
  let lastId = 0;
  let watchdog = 0;
  const python = { hasStarted: false, hasEnded: false, call, end };

  /** Resolves to what the module's function of this name returns. */
  function call(/** @type {string} */ name, /** @type {Blob | Uint8Array} */ data) {
    /** @type {PromiseWithResolvers<Values>} */
    const answer = Promise.withResolvers();
    calls.set(++lastId, answer);
    worker.postMessage({ id: lastId, name, data });
    return answer.promise;
  }

  function end(/** @type {Ended["why"]} */ why) {
    python.hasEnded = true;
    clearTimeout(watchdog);
    worker.terminate();
    for (const { reject } of calls.values()) reject(new Ended(why));
    calls.clear();
  }

  worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
    if (data.kind === "started") {
      python.hasStarted = true;
    } else if (data.kind === "news") {
      onNews(data.values);
    } else if (data.kind === "deadline") {
      clearTimeout(watchdog);
      if (data.seconds) watchdog = setTimeout(() => end("runaway"), data.seconds * 1000);
    } else if (data.kind === "crashed") {
      console.error(data.trace);
      end(python.hasStarted ? "crashed" : "unstarted");
    } else {
      if (data.kind === "result") calls.get(data.id)?.resolve(data.values);
      else calls.get(data.id)?.reject(new Error(data.trace));
      calls.delete(data.id);
      if (data.kind === "result" && data.isOvergrown && !calls.size) end("crashed");
    }
  };
  // The worker reports its own errors, so this is one whose script could not be fetched.
  worker.onerror = () => end("unstarted");
  worker.postMessage(setup);
  return python;
}
