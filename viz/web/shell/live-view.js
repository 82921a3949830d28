// Keeps one page's view in step with its state.
//
// One request is in flight at a time, and what the visitor does meanwhile goes into the next. A
// fast typist then costs the server no more than it can do, and never builds a queue.

import { ask, Offline, pauseBeforeRetry, randomName } from "./server.js";
import { createWait } from "./status.js";

// A tab waits for one view's jobs at a time.
const WAITER = randomName();

/**
 * `request()` gives the page and its state as they are now, and marks the moment of asking.
 * `onAnswer({ fields, parts, sent }, settled)` hears each answer. `settled` is false while the
 * answer is older than the visitor's last change.
 */
export function createLiveView(request, onAnswer) {
  /** The parts of the last answer, by their stamps. The server leaves these out of the next. */
  let held = new Map();
  let isStale = false;
  let isAsking = false;
  let isStopped = false;
  let isOffline = false;
  let retry = true;
  let cancel = false;
  const wait = createWait({
    onCancel() {
      cancel = true;
    },
    onCarryOn: () => refresh(),
  });

  function unpack(written) {
    const parts = {};
    const stamped = new Map();
    for (const [name, [stamp, ...value]] of Object.entries(written)) {
      parts[name] = value.length ? value[0] : held.get(stamp);
      if (stamp) stamped.set(stamp, parts[name]);
    }
    held = stamped;
    return parts;
  }

  /** Resolves to whether there is more to wait for. */
  async function askOnce() {
    isStale = false;
    const sent = { ...request(), waiter: WAITER, held: [...held.keys()], retry, cancel };
    retry = false;
    const { fields, parts } = await ask(sent);
    isOffline = false;
    if (isStopped) return false;
    if (fields.wait) wait.report(fields.wait);
    else wait.end();
    onAnswer({ fields, parts: unpack(parts), sent: sent.state }, !isStale);
    return isStale || Boolean(fields.wait && !fields.wait.cancelled);
  }

  async function keepAsking() {
    isAsking = true;
    try {
      for (let more = true; more && !isStopped; ) {
        wait.expect();
        more = await askOnce().catch(whenOffline);
      }
    } finally {
      isAsking = false;
    }
  }

  async function whenOffline(error) {
    if (!(error instanceof Offline)) throw error;
    isOffline = true;
    if (!isStopped) wait.offline();
    await pauseBeforeRetry();
    return true;
  }

  /** With `again`, jobs that failed are started again. */
  function refresh(again = false) {
    if (cancel) wait.end();
    isStale = true;
    cancel = false;
    retry ||= again;
    if (!isAsking) keepAsking();
  }

  function stop() {
    isStopped = true;
    wait.end();
  }

  return { refresh, stop, isOffline: () => isOffline };
}
