// The corpus at any step of BPE or WordPiece training, from its final tokens.
// Data: `viz/render/train/merges.py`.
//
// Nothing here chooses a merge. A token that was learned after the step is just taken apart again.

/** @import { MergeRun } from "../../contract/render/train/merges.js" */
/** @import { Sentence } from "../../contract/render/train/tokens.js" */

/** @typedef {ReturnType<typeof replayAt>} Replay */

/**
 * A token is an index into the run's tokens. The one that step n makes has the index n, and those
 * that training began with come after all the learned ones.
 * @param {MergeRun} run
 * @param {number} step
 */
export function replayAt(run, step) {
  const learned = run.tied.length;
  const partsOf = (/** @type {number} */ token) => run.bars[token][0].slice(0, 2);
  const next = step < learned ? step : null;
  const comesLater = (/** @type {number} */ token) => token > step && token < learned;

  // A word is seen as a row of units: symbols, and the pairs that merge next.
  const units = new Uint32Array(run.tokens.length).fill(1);
  const holdsPair = new Uint8Array(run.tokens.length);
  if (next !== null) holdsPair[next] = 1;
  for (let token = step + 1; token < learned; token++) {
    const [left, right] = partsOf(token);
    units[token] = units[left] + units[right];
    holdsPair[token] = holdsPair[left] | holdsPair[right];
  }

  /**
   * Each unit and its place, passing over any token that is not `wanted`.
   * @param {number[]} tokens
   * @param {(token: number, place: number) => unknown} wanted
   */
  function* walk(tokens, wanted) {
    const stack = tokens.toReversed(); // a token can be thousands of merges deep
    let place = 0;
    for (let token = stack.pop(); token !== undefined; token = stack.pop()) {
      if (!wanted(token, place)) place += units[token];
      else if (comesLater(token)) stack.push(...partsOf(token).reverse());
      else yield [token, place++];
    }
  }

  /** The units of a word from one place up to another. */
  function slice(/** @type {number[]} */ tokens, from = 0, to = Infinity) {
    const overlapping = walk(tokens, (token, place) => place < to && place + units[token] > from);
    return Array.from(overlapping, ([token]) => token);
  }

  return {
    /** The token that this step makes, or null after the last. */
    next,
    partsOf,
    slice,
    width: (/** @type {number[]} */ tokens) => tokens.reduce((sum, token) => sum + units[token], 0),
    /** The places of the pair that merges next. */
    *pairPlaces(/** @type {number[]} */ tokens) {
      if (!tokens.some((token) => holdsPair[token])) return;
      for (const [, place] of walk(tokens, (token) => holdsPair[token])) yield place;
    },
    /** A word's symbols at this step, in place of its final `tokens`. */
    symbols: (/** @type {number[]} */ tokens) =>
      slice(tokens).flatMap((token) => (token === next ? partsOf(token) : token)),
  };
}

/** The tokens of each word of the test sentence at a step. Data: `viz/render/train/tokens.py`. */
export function sentenceAt(/** @type {Sentence} */ { tokens, words }, /** @type {number} */ step) {
  return words.map((word) =>
    word
      .filter(({ first, last }) => first <= step && step <= last)
      .map(({ token }) => tokens[token]),
  );
}
