// The player's scene for streaming: one id at each step, beside what naive decoding would print.

/** @import { StepView } from "../contract/render/decoded_ids.js" */
/** @import { Child } from "../lib/dom.js" */

import { count, h, reveal, setChildren } from "../lib/dom.js";
import { quoted, visible } from "../lib/text.js";
import { chipRow, chips } from "../tokens/tokens.js";

const REPLACEMENT = "\ufffd";

/** What the stream does with one id. */
function outcome(/** @type {StepView} */ { outcome, released, pending, needed }) {
  switch (outcome) {
    case "unknown":
      return "is not in the vocabulary, so it is skipped.";
    case "incomplete": {
      const have = pending.split(" ").length;
      return `is held back: ${pending} is ${have} of the ${needed} bytes of a character.`;
    }
    case "invalid":
      return `is held back: the text now ends in ${REPLACEMENT}, which looks like half a character.`;
    case "nothing":
      return "adds no text yet.";
    case "completed":
      return ["completes the character, and releases ", quoted(released), "."];
    default:
      return ["releases ", quoted(released), "."];
  }
}

/** Why decoding the id on its own would print something else. */
function naively(/** @type {StepView} */ { alone, released }) {
  if (alone === released) return null;
  const reason = alone.includes(REPLACEMENT)
    ? "its bytes are not whole characters in UTF-8"
    : "the decoder needs the ids round it to place spaces and join pieces";
  return [" Decoded alone it would print ", alone ? quoted(alone) : "nothing", `: ${reason}.`];
}

function pane(/** @type {string} */ title) {
  const text = h("p", {
    class: "tt-output tt-running",
    dir: "auto",
    tabindex: 0,
    role: "group",
    "aria-label": title,
  });
  const element = h("div", {}, h("h3", { class: "tt-heading" }, title), text);
  /** The last of `pieces` is the new one. */
  function draw(/** @type {string[]} */ pieces, /** @type {Child} */ after = null) {
    const latest = h("mark", {}, visible(pieces.at(-1) ?? "", true));
    setChildren(text, visible(pieces.slice(0, -1).join(""), true), latest, after);
    text.scrollTop = text.scrollHeight;
  }
  return { element, draw };
}

/**
 * @param {StepView[]} steps
 * @param {(step: number) => void} go moves the player, for a click on an id
 */
export function streamScene(steps, go) {
  const elements = chips(steps.map((step) => step.token));
  for (const [index, element] of elements.entries())
    element.addEventListener("click", () => go(index + 1));
  const above = h(
    "div",
    { class: "tt-output tt-stream-ids" },
    chipRow("The ids' tokens", elements),
  );
  const streamed = pane("Streamed");
  const naive = pane("Each id decoded alone");

  function draw(/** @type {number} */ step) {
    const done = steps.slice(0, step);
    const last = done.at(-1);
    for (const [index, element] of elements.entries()) {
      element.classList.toggle("tt-to-come", index >= step);
      element.classList.toggle("tt-held", index < step && index >= step - (last?.held ?? 0));
      element.classList.toggle("tt-arrived", index === step - 1);
    }
    reveal(above, elements[step - 1]);
    const waiting = last && last.held > 0 && `holding ${last.pending || count(last.held, "id")}`;
    streamed.draw(
      done.map((each) => each.released),
      waiting && h("span", { class: "tt-holding", dir: "ltr" }, waiting),
    );
    naive.draw(done.map((each) => each.alone));
    if (!last)
      return "A model writes one id at a time. Step through them to see what each releases.";
    const lost = step === steps.length && waiting && " No id follows, so this is never released.";
    return [`Id ${last.token.id ?? last.token.text} `, outcome(last), naively(last), lost];
  }

  const below = h("div", { class: "tt-stream-panes" }, streamed.element, naive.element);
  return { length: steps.length, above, below, draw };
}
