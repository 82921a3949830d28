// Who wrote each token, and whether it is trained on. Data: `viz/render/chat.py`.

/** @import { ChatView, RunColumns } from "../../contract/render/chat.js" */
/** @import { Decoration, Token } from "../../tokens/tokens.js" */
/**
 * @typedef {object} Run tokens in a row that one author wrote, or one line of the template
 * @property {[number, number]} span
 * @property {RunColumns["authors"][number]} author
 * @property {number | null} message
 * @property {number | null} line
 */
/** @typedef {Pick<Run, "author"> & { message?: number | null, role?: string }} Author */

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

function nameOf(/** @type {Run} */ { author, message, line }, role = "") {
  if (message !== null) return `message ${message + 1} (${role})`;
  if (author === "template") return line ? `the template, line ${line}` : "the template";
  return `your ${author}`;
}

/** @returns {Run[]} */
export function runsOf(/** @type {RunColumns} */ { starts, ends, authors, messages, lines }) {
  return starts.map((start, at) => ({
    span: [start, ends[at]],
    author: authors[at],
    message: messages[at],
    line: lines[at],
  }));
}

/** The last run that starts at or before a position in the text. */
export function runAt(/** @type {Run[]} */ runs, /** @type {number} */ position) {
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
 * @param {Run[]} runs
 * @param {boolean} withMask
 * @param {Token} token
 * @param {number} index among the ids
 * @returns {Decoration | undefined}
 */
export function decoration({ account, mask }, runs, withMask, token, index) {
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
