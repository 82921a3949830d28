// The steps of a "wordpiece" script: each try from the longest down, until one is in the vocabulary.

/** @import { Try, WordPieceScript } from "../contract/render/scripts.js" */
/** @import { Answer, WordSteps } from "./word-scene.js" */

import { count, h, number } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { tokenLabel } from "../tokens/tokens.js";
import { alphabetical, say } from "./wording.js";

const RECENT_TRIES = 7;
const MOST_ANSWERS = 10;

function tryRow(/** @type {Try} */ { kind, token }, /** @type {boolean} */ isNow) {
  const hit = kind === "hit";
  return h(
    "li",
    { class: isNow ? "tt-now" : null },
    h("span", { class: hit ? "tt-good" : "tt-muted" }, hit ? "✓ hit" : "✗ miss"),
    h("bdi", {}, tokenLabel(token)),
    h("span", { class: "tt-muted" }, hit && `id ${token.id}`),
  );
}

/**
 * @param {WordPieceScript} script
 * @returns {WordSteps}
 */
export function wordPieceSteps(script) {
  const { characters, tries } = script;
  const failed = tries.at(-1)?.kind === "unknown" || tries.at(-1)?.kind === "too_long";
  const hitsBefore = (/** @type {number} */ step) =>
    tries.slice(0, step).filter((each) => each.kind === "hit");
  const hitFrom = (/** @type {number} */ step) =>
    tries.slice(step).find((each) => each.kind === "hit");
  const startsPiece = (/** @type {number} */ step) => step === 0 || tries[step - 1].kind === "hit";

  function symbols(/** @type {number} */ step) {
    if (failed && step === tries.length) return [{ token: tries[step - 1].token, fresh: true }];
    const hits = hitsBefore(step);
    const done = hits.at(-1)?.end ?? 0;
    return [
      ...hits.map((hit) => ({ token: hit.token, fresh: hit === tries[step - 1] })),
      ...characters
        .slice(done)
        .map((token, index) => ({ token, waiting: true, active: done + index < tries[step]?.end })),
    ];
  }

  /** @type {WordSteps["explain"]} */
  function explain(step, { picked }) {
    const next = tries[step];
    if (!next && failed) return "The whole word is one unknown token.";
    if (!next)
      return `${script.part ? "This part" : "The word"} is used up: ${count(hitsBefore(step).length, "token")}.`;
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
    const sought = quoted(next.token.spelling ?? next.token.text);
    if (next.kind === "hit")
      return [
        lead(step, Boolean(picked)),
        sought,
        ` is in the vocabulary, as id ${next.token.id}: take it.`,
      ];
    const then =
      next.end - next.start > 1 ? "so try one character fewer" : "and there is nothing shorter";
    return [lead(step, Boolean(picked)), sought, ` is not in the vocabulary, ${then}.`];
  }

  function lead(/** @type {number} */ step, /** @type {boolean} */ isAnswered) {
    const hit = isAnswered && hitFrom(step);
    if (hit) return ["The longest one that fits here is ", say(hit.token), ". "];
    if (!startsPiece(step)) return "";
    return step === 0 ? "Try the longest piece first. " : "Go on with the rest, longest first. ";
  }

  /** @type {NonNullable<WordSteps["figure"]>} */
  function figure(step, { asking }) {
    const end = asking ? step : step + 1;
    const rows = tries
      .slice(Math.max(0, end - RECENT_TRIES), end)
      .filter(({ kind }) => kind === "hit" || kind === "miss")
      .map((each) => tryRow(each, each === tries[step]));
    return h("ol", { class: "tt-tries", "aria-label": "Tries" }, rows);
  }

  /**
   * The piece that is taken, those that fit but are shorter, and some from elsewhere in the word.
   * @param {number} step
   * @returns {Answer[]}
   */
  function answers(step) {
    const hit = hitFrom(step);
    if (!hit) return [];
    const elsewhere = hitsBefore(tries.length).map((each) => each.token);
    const byId = new Map(
      [hit.token, ...hit.shorter, ...elsewhere].map((token) => [token.id, token]),
    );
    return [...byId.values()]
      .slice(0, MOST_ANSWERS)
      .sort(alphabetical)
      .map((token) => ({ token, verdict: token.id === hit.token.id ? "right" : "wrong" }));
  }

  function whyNoQuestion(/** @type {number} */ step) {
    if (!hitFrom(step)) return "no piece fits";
    return startsPiece(step)
      ? "only one piece fits"
      : "WordPiece is still looking for the same piece";
  }

  /** @type {WordSteps} */
  const steps = {
    ranks: tries.map(() => undefined),
    symbols,
    explain,
    figure,
    whyNoQuestion,
    code: {
      listing: "encode_wordpiece",
      markAt(step, asking) {
        if (step === tries.length) return failed ? "unknown" : "done";
        const { kind } = tries[step];
        if (kind === "too_long") return null;
        return asking ? "choose" : kind;
      },
    },
  };
  if (!hitFrom(0)) return steps;
  return {
    ...steps,
    asks: (step) => startsPiece(step) && answers(step).length > 1,
    question: (step) => ({
      prompt: "All of these are in the vocabulary. Which does WordPiece take next?",
      answers: answers(step),
    }),
  };
}
