// Asks for one page's view whenever the tab's state says that one is due.
//
// One request is in flight at a time, and what the visitor does meanwhile goes into the next. A
// fast typist then costs the server no more than it can do, and never builds a queue.

import { randomName } from "./own.js";
import { ask, pauseBeforeRetry } from "./server.js";
import { createWait } from "./status.js";

/** @import { Answer, Parts } from "./types.js" */

// A tab waits for one view's jobs at a time.
const WAITER = randomName();

/**
 * @param {import("./session.js").Session} session
 * @param {(answer: Answer, parts: Record<string, unknown>) => void} onAnswer
 * @param {AbortSignal} left says that the visitor has left the page
 * @returns {() => Promise<void>} to call when the tab's state has changed
 */
export function createLiveView(session, onAnswer, left) {
  /** @type {Map<string, unknown>} the last answer's parts, by their stamps. They are not sent again */
  let held = new Map();
  let isAsking = false;
  const wait = createWait(
    () => session.dispatch({ type: "cancel" }),
    () => session.dispatch({ type: "carryOn" }),
  );
  left.addEventListener("abort", wait.end);

  function unpack(/** @type {Parts} */ written) {
    /** @type {Record<string, unknown>} */
    const parts = {};
    const stamped = new Map();
    for (const [name, [stamp, ...value]] of Object.entries(written)) {
      parts[name] = value.length || !stamp ? value[0] : held.get(stamp);
      if (stamp) stamped.set(stamp, parts[name]);
    }
    held = stamped;
    return parts;
  }

  async function askOnce() {
    const { entry, jobs, stopped } = session.tab;
    const { page, state } = entry;
    const wishes = { retry: jobs === "retry", cancel: jobs === "cancel", stopped };
    session.dispatch({ type: "asked" });
    wait.expect();
    const reply = await ask(
      { page, state, waiter: WAITER, held: [...held.keys()], ...wishes },
      (...what) => left.aborted || wait.say(...what),
    );
    if (left.aborted) return;
    if (!reply) {
      session.dispatch({ type: "offline" });
      wait.offline();
      return pauseBeforeRetry();
    }
    const { fields: answer, parts = {} } = reply;
    if (answer.wait) wait.report(answer.wait);
    else wait.end();
    session.dispatch({ type: "answered", sent: state, answer });
    onAnswer(answer, unpack(parts));
  }

  return async function catchUp() {
    if (isAsking) return;
    isAsking = true;
    try {
      while (!left.aborted && ["stale", "waiting"].includes(session.tab.phase)) await askOnce();
    } finally {
      isAsking = false;
    }
  };
}
