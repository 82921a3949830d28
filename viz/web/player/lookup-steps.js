// The steps of a "lookups" script: a word or character model, or a word that BPE takes whole.

/** @import { LookupsScript } from "../contract/render/merge_script.js" */
/** @import { WordSteps } from "./word-scene.js" */

import { count } from "../lib/dom.js";
import { lookupCaption } from "./merge-captions.js";
import { symbolHistory } from "./symbol-history.js";

/** Said only of a word that is taken whole, and that its merges would not build. */
function withoutTheLookup(/** @type {LookupsScript} */ { byMerges }) {
  if (!byMerges) return null;
  const tokens = symbolHistory(byMerges).tokensAt(byMerges.events.length);
  if (tokens.length === 1 && tokens[0].id === byMerges.takenWhole?.id) return null;
  return ` The merges would not build it: they stop at ${count(tokens.length, "token")}.`;
}

/**
 * @param {LookupsScript} script
 * @returns {WordSteps}
 */
export function lookupSteps(script) {
  const { nodes, events } = script;
  const history = symbolHistory(script);

  function explain(/** @type {number} */ step) {
    if (step < events.length) return [lookupCaption(nodes, events[step]), withoutTheLookup(script)];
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
