// The steps of a "merges" script: BPE's merges, and what becomes of characters that it lacks.

/** @import { MergesScript } from "../contract/render/merge_script.js" */
/** @import { Joint } from "./symbol-row.js" */
/** @import { WordSteps } from "./word-scene.js" */

import { count } from "../lib/dom.js";
import { lookupCaption, mergeCaption, whyNoMerge } from "./merge-captions.js";
import { symbolHistory } from "./symbol-history.js";
import { MOST_LEAVES, mergeTree } from "./tree.js";
import { priorityName, priorityText, say } from "./wording.js";

/**
 * @param {MergesScript} script
 * @returns {WordSteps}
 */
export function mergeSteps(script) {
  const { nodes, events, takenWhole } = script;
  const history = symbolHistory(script);
  const characters = new Map(script.splitCharacters.map(({ first, text }) => [first, text]));

  /**
   * @param {number} left
   * @param {number} right
   * @param {number} step
   * @returns {Joint | "no merge"}
   */
  function joint(left, right, step) {
    const rank = script.ranks[`${left},${right}`];
    if (rank === undefined) return "no merge";
    const text = priorityText(script, rank);
    const merge = history.takenBy(left);
    const merges = merge?.kind === "merge" && merge === history.takenBy(right);
    const name = `Pair of ${priorityName(script)} ${text}`;
    return { rank, text, name, merges, wins: merges && merge === events[step] };
  }

  function symbols(/** @type {number} */ step) {
    const isMerging = step === events.length || events[step].kind === "merge";
    return history.nodesAt(step).map((node, index, all) => ({
      ...history.symbol(node, step),
      character: nodes[node].text.isWellFormed() ? undefined : characters.get(script.places[node]),
      joint: isMerging && index + 1 < all.length ? joint(node, all[index + 1], step) : undefined,
    }));
  }

  function ending() {
    const left = history.tokensAt(events.length);
    const tokens = count(left.length, "token");
    if (takenWhole && left.length === 1 && left[0].id === takenWhole.id)
      return ["The merges reach ", say(takenWhole), ", the same token that the look-up gives."];
    if (takenWhole)
      return [`The merges stop at ${tokens}. Only the look-up gives `, say(takenWhole), " whole."];
    if (script.part) return `Nothing is left to do in this part of the word: ${tokens}.`;
    if (left.length === 0) return "Nothing is left of the word.";
    if (left.length === 1)
      return ["Merging stops: the word is a single token, ", say(left[0]), "."];
    return `Merging stops: none of the pairs that are left ${whyNoMerge(script)}. The word is ${tokens}.`;
  }

  /** @type {WordSteps["explain"]} */
  function explain(step, { candidates, picked }) {
    if (step === events.length) return ending();
    const next = events[step];
    if (next.kind !== "merge") return lookupCaption(nodes, next);
    const lostOut =
      picked &&
      "rank" in picked &&
      picked.rank === next.rank &&
      !picked.merges &&
      ` Yours has the same ${priorityName(script)}, but never merges: an earlier pair takes one of its symbols.`;
    return [mergeCaption(script, next, candidates, step === 0), lostOut];
  }

  /** @type {WordSteps} */
  const steps = {
    ranks: events.map((event) => (event.kind === "merge" ? event.rank : undefined)),
    symbols,
    explain,
    figure(step, { mode, asking, whole }) {
      const focus = script.places[(events[step] ?? events.at(-1))?.from[0]] ?? 0;
      return mergeTree(script, { step, focus, mode, whole, hint: !asking });
    },
    isFigureCut: script.leaves > MOST_LEAVES && history.nodesAt(events.length).length > 1,
    whyNoQuestion: () => "this step is a look-up, and not a merge",
    code: {
      listing: "encode_bpe",
      markAt(step, asking) {
        if (step === events.length) return "done";
        if (events[step].kind !== "merge") return null;
        return asking ? "choose" : "merge";
      },
      note: script.scores && "In this model, the highest score is the lowest rank.",
    },
  };
  if (!events.some((event) => event.kind === "merge")) return steps;
  return {
    ...steps,
    asks: (step) => events[step]?.kind === "merge",
    question: () => ({ prompt: `Which pair merges next? Pick its ${priorityName(script)}.` }),
  };
}
