// Who wrote each token, and whether it is trained on. Data: `viz/render/chat.py`.

/** @import { ChatView, RunView } from "../../contract/render/chat.js" */
/** @import { Decoration, Token } from "../../tokens/tokens.js" */
/** @typedef {Pick<RunView, "author"> & { message?: number | null, role?: string }} Author */

export const ROLES = ["system", "user", "assistant", "tool"];
const ALIKE = new Map([
  ["developer", "system"],
  ["model", "assistant"],
  ["ipython", "tool"],
  ["function", "tool"],
]);

/** The class that gives an author's colour. */
export function lookOf(/** @type {Author} */ { author, role = "" }) {
  if (author !== "message") return `tt-by-${author}`;
  return `tt-by-${ROLES.includes(role) ? role : (ALIKE.get(role) ?? "user")}`;
}

function nameOf(/** @type {RunView} */ { author, message, line }, role = "") {
  if (message !== null) return `message ${message + 1} (${role})`;
  if (author === "template") return line ? `the template, line ${line}` : "the template";
  return `your ${author}`;
}

/** The last run that starts at or before a position in the text. */
export function runAt(/** @type {RunView[]} */ runs, /** @type {number} */ position) {
  let [low, high] = [0, runs.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (runs[middle].span[0] <= position) low = middle;
    else high = middle - 1;
  }
  return runs[low];
}

/**
 * A token's look, and the lines for its card.
 * @param {ChatView} chat
 * @param {boolean} withMask
 * @param {Token} token
 * @param {number} index among the ids
 * @returns {Decoration | undefined}
 */
export function decoration({ runs, account, mask }, withMask, token, index) {
  const run = token.span && runAt(runs, token.span[0]);
  if (!run) return undefined;
  const role = run.message === null ? undefined : account.messages[run.message].role;
  const looks = [lookOf({ ...run, role }), run.author === "template" ? "" : "tt-yours"];
  /** @type {[string, string][]} */
  const facts = [["Written by", nameOf(run, role)]];
  if (withMask) {
    const trained = mask.trained.some(([start, end]) => start <= index && index < end);
    looks.push(trained ? "tt-trained" : "tt-untrained");
    facts.push(["Trained on", trained ? "yes" : "no: its label is -100"]);
  }
  return { classes: looks.join(" "), facts };
}
