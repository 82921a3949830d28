// Who wrote each token. An author is { author, message, role }, as in a run of `viz/render/chat.py`.

const ROLES = ["system", "user", "assistant", "tool"];
const ALIKE = { developer: "system", model: "assistant", ipython: "tool", function: "tool" };

/** The class that gives an author's colour. */
export function lookOf({ author, role }) {
  if (author !== "message") return `tt-by-${author}`;
  const known = Object.hasOwn(ALIKE, role) ? ALIKE[role] : role;
  return `tt-by-${ROLES.includes(known) ? known : "user"}`;
}

function nameOf({ author, message, role, line }) {
  if (author === "message") return `message ${message + 1} (${role})`;
  if (author === "template") return line ? `the template, line ${line}` : "the template";
  return `your ${author}`;
}

/** The last run that starts at or before a position in the text. */
export function runAt(runs, position) {
  let [low, high] = [0, runs.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (runs[middle].span[0] <= position) low = middle;
    else high = middle - 1;
  }
  return runs[low];
}

/** Give each token view its author's look, and a line for its card. */
export function shadeByAuthor(views, { runs, account }) {
  for (const view of views) {
    if (view.tokens) shadeByAuthor(view.tokens, { runs, account });
    if (view.tokens || !view.span) continue;
    const run = runAt(runs, view.span[0]);
    const author = { ...run, role: account.messages[run.message]?.role };
    view.classes = `${run.author === "template" ? "" : "tt-yours "}${lookOf(author)}`;
    view.facts = [["Written by", nameOf(author)]];
  }
}
