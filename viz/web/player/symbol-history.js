// Which symbols of a "merges" or "lookups" script exist at each step.

/** @import { LookupsScript, MergesScript } from "../contract/render/merge_script.js" */
/** @import { WordSymbol } from "./symbol-row.js" */

/** @param {MergesScript | LookupsScript} script */
export function symbolHistory({ nodes, places, events }) {
  const born = nodes.map(() => 0);
  const died = nodes.map(() => Infinity);
  for (const [index, { from, to }] of events.entries()) {
    for (const node of from) died[node] = index + 1;
    for (const node of to) born[node] = index + 1;
  }
  const order = [...nodes.keys()].sort((a, b) => places[a] - places[b]);

  /** The nodes that the word consists of after so many steps, in order. */
  function nodesAt(/** @type {number} */ step) {
    return order.filter((node) => born[node] <= step && step < died[node]);
  }

  return {
    nodesAt,
    tokensAt: (/** @type {number} */ step) => nodesAt(step).map((node) => nodes[node]),
    /** The step that takes a node away, if any does. */
    takenBy: (/** @type {number} */ node) => events[died[node] - 1],
    /**
     * @param {number} node
     * @param {number} step
     * @returns {WordSymbol}
     */
    symbol: (node, step) => ({
      token: nodes[node],
      active: died[node] === step + 1,
      fresh: born[node] === step && step > 0,
    }),
  };
}
