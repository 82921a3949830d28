// The steps of a "lookups" script: a word or character model, or a word that BPE takes whole.

/** @import { LookupsScript } from "../contract/render/merge_script.js" */
/** @import { WordSteps } from "./word-scene.js" */

import { count } from "../lib/dom.js";
import { tokensShortOfWord } from "./by-merges.js";
import { lookupCaption } from "./merge-captions.js";
import { symbolHistory } from "./symbol-history.js";

/**
 * @param {LookupsScript} script
 * @returns {WordSteps}
 */
export function lookupSteps(script) {
  const { nodes, events } = script;
  const history = symbolHistory(script);
  const unmerged = tokensShortOfWord(script);
  const remark =
    unmerged && ` The merges would not build it: they stop at ${count(unmerged.length, "token")}.`;

  function explain(/** @type {number} */ step) {
    if (step < events.length) return [lookupCaption(nodes, events[step]), remark];
    const tokens = count(history.nodesAt(step).length, "token");
    if (script.part) return `Nothing is left to do in this part of the word: ${tokens}.`;
    return `Every look-up is done: ${tokens}.`;
  }

  return {
    ranks: events.map(() => undefined),
    symbols: (step) =>
      history.nodesAt(step).map((node) => ({
        ...history.symbol(node, step),
        waiting: Boolean(history.takenBy(node)),
      })),
    explain,
    whyNoQuestion: () => "a look-up has nothing to choose",
  };
}
