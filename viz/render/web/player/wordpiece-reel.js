// Acts out a "wordpiece" script: each try from the longest down, until one is in the vocabulary.

import { count, h, number } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { tokenLabel } from "../tokens/tokens.js";

const RECENT_TRIES = 8;

/** See `word-scene.js` for what a reel has. */
export function wordPieceReel(script) {
  const { characters, tries } = script;
  const failed = tries.at(-1)?.kind === "unknown" || tries.at(-1)?.kind === "too_long";
  const hitsBefore = (step) => tries.slice(0, step).filter((each) => each.kind === "hit");

  function symbols(step) {
    if (failed && step === tries.length) return [{ token: tries.at(-1).token, fresh: true }];
    const hits = hitsBefore(step);
    const done = hits.at(-1)?.end ?? 0;
    return [
      ...hits.map((hit) => ({ token: hit.token, fresh: hit === tries[step - 1] })),
      ...characters
        .slice(done)
        .map((token, index) => ({ token, waiting: true, active: done + index < tries[step]?.end })),
    ];
  }

  function explain(step) {
    const next = tries[step];
    if (!next)
      return failed
        ? "The whole word is one unknown token."
        : `${script.part ? "This part" : "The word"} is used up: ${count(hitsBefore(step).length, "token")}.`;
    if (next.kind === "too_long") {
      return `The word has ${number(script.length)} characters and the file allows ${number(script.maxLength)}, so it becomes unknown with no try.`;
    }
    if (next.kind === "unknown") {
      const stuck = characters[hitsBefore(step).at(-1)?.end ?? 0];
      return [
        "No listed piece fits at ",
        quoted(stuck.text),
        ". WordPiece never goes back to choose differently, so the whole word becomes unknown.",
      ];
    }
    const starting = step === 0 || tries[step - 1].kind === "hit";
    const lead = !starting
      ? ""
      : step === 0
        ? "Try the longest piece first. "
        : "Go on with the rest, longest first. ";
    const sought = quoted(next.token.spelling);
    if (next.kind === "hit")
      return [lead, sought, ` is in the vocabulary, as id ${next.token.id}: take it.`];
    return [
      lead,
      sought,
      " is not in the vocabulary",
      next.end - next.start > 1
        ? ", so try one character fewer."
        : ", and there is nothing shorter.",
    ];
  }

  function figure(step) {
    const shown = tries.slice(Math.max(0, step + 1 - RECENT_TRIES), step + 1);
    const rows = shown
      .filter(({ kind }) => kind === "hit" || kind === "miss")
      .map((each) =>
        h(
          "li",
          { class: each === tries[step] ? "tt-now" : null },
          h(
            "span",
            { class: each.kind === "hit" ? "tt-good" : "tt-muted" },
            each.kind === "hit" ? "✓ hit" : "✗ miss",
          ),
          h("bdi", {}, tokenLabel(each.token)),
          h("span", { class: "tt-muted" }, each.kind === "hit" && `id ${each.token.id}`),
        ),
      );
    return h("ol", { class: "tt-tries", "aria-label": "Tries" }, rows);
  }

  return { length: tries.length, symbols, explain, figure };
}
