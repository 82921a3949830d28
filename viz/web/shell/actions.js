// Actions: requests that give one result or one file. Any number may be under way at once.

import { download } from "../lib/dom.js";
import { ask, Offline, pauseBeforeRetry, randomName } from "./server.js";
import { createWait, notify } from "./status.js";

/** @type {(message: string, retry: boolean) => void} */
const tell = (message) => notify(message, { bad: true });

/**
 * Resolves to the action's result, or to undefined if it was refused or cancelled, or gave a file,
 * which is saved. `onProblem(message, retry)` hears of a refusal; by default a notice tells of it.
 */
export async function act(request, onProblem = tell) {
  let cancel = false;
  const wait = createWait({
    onCancel() {
      cancel = true;
    },
  });
  const waiter = randomName();
  wait.expect();
  try {
    for (let retry = true; ; retry = false) {
      const fields = await whenOnline({ ...request, waiter, retry, cancel }, wait);
      if (fields.wait?.cancelled) return undefined;
      if (fields.wait) {
        wait.report(fields.wait);
        continue;
      }
      if (fields.file) download(fields.file.name, fields.file.blob.type, fields.file.blob);
      for (const problem of fields.problems ?? []) onProblem(problem.message, problem.retry);
      return fields.result;
    }
  } finally {
    wait.end();
  }
}

async function whenOnline(request, wait) {
  for (;;) {
    try {
      return (await ask(request)).fields;
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
      wait.offline();
      await pauseBeforeRetry();
    }
  }
}
