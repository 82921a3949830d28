// Actions: requests that give one result or one file. Any number may be under way at once.

import { download } from "../lib/dom.js";
import { randomName } from "./own.js";
import { ask, pauseBeforeRetry } from "./server.js";
import { changed } from "./state.js";
import { createWait, notify } from "./status.js";

/**
 * @import { Pages } from "../contract/index.js"
 * @import { Fields, Request } from "./types.js"
 * @typedef {(message: string, retry: boolean) => void} OnProblem
 * @typedef {Pages["picker"]["actions"]} PickerActions
 */

/** @type {OnProblem} */
const tell = (message) => notify(message, { bad: true });

/**
 * Resolves to the action's result, or to undefined if it was refused or cancelled, or gave a file,
 * which is saved. `onProblem` hears of a refusal; by default a notice tells of it.
 * @param {Request} request
 */
export async function act(request, onProblem = tell) {
  let cancel = false;
  const wait = createWait(() => {
    cancel = true;
  });
  const waiter = randomName();
  wait.expect();
  try {
    for (let retry = true; ; ) {
      const reply = await ask({ ...request, waiter, retry, cancel }, wait.say);
      if (!reply) {
        wait.offline();
        await pauseBeforeRetry();
        continue;
      }
      retry = false;
      const { wait: job, file, problems = [], result } = reply.fields;
      if (job?.stopped.some((mark) => request.stopped?.includes(mark)))
        onProblem(`${job.label} was cancelled. Press Carry on first.`, false);
      if (job && !job.cancelled) {
        wait.report(job);
        continue;
      }
      if (file) download(file.name, file.blob.type, file.blob);
      for (const problem of problems) onProblem(problem.message, problem.retry);
      return result;
    }
  } finally {
    wait.end();
  }
}

/**
 * One of the actions in `viz/pages/picker/`.
 * @template {keyof PickerActions} Action
 * @param {Action} action
 * @param {{ tokenizer?: string, fields?: Fields, own?: Request["own"] }} what
 * @param {OnProblem} [onProblem]
 */
export async function askPicker(action, { tokenizer, fields = {}, own }, onProblem) {
  const [state, given] = [changed({}, { tokenizer }), changed({}, fields)];
  const result = await act({ page: "picker", action, state, arguments: given, own }, onProblem);
  return /** @type {PickerActions[Action]["result"] | undefined} */ (result);
}
