// The corpus at any step of training, from its final tokens. The data is `viz/render/training.py`'s.
//
// Nothing here chooses a merge. A token that was learned after the step is just taken apart again.

/** Ids count up in the order of learning, so the tokens that exist at a step are those below `nextId`. */
export function replayAt(run, step) {
  const firstLearned = run.tokens.length - run.tied.length;
  const nextId = firstLearned + step;
  const partsOf = (id) => run.bars[id - firstLearned][0].slice(0, 2);

  // A word is seen as a row of units: symbols, and the pairs that merge next, which have `nextId`.
  const units = new Uint32Array(run.tokens.length).fill(1);
  const holdsPair = new Uint8Array(run.tokens.length);
  holdsPair[nextId] = 1;
  for (let id = nextId + 1; id < run.tokens.length; id++) {
    const [left, right] = partsOf(id);
    units[id] = units[left] + units[right];
    holdsPair[id] = holdsPair[left] | holdsPair[right];
  }

  /** Each unit and its place, passing over any token for which `wanted(id, place)` is false. */
  function* walk(ids, wanted) {
    const stack = ids.toReversed(); // a token can be thousands of merges deep
    for (let place = 0; stack.length; ) {
      const id = stack.pop();
      if (!wanted(id, place)) place += units[id];
      else if (id <= nextId) yield [id, place++];
      else stack.push(...partsOf(id).reverse());
    }
  }

  const slice = (ids, from = 0, to = Infinity) =>
    Array.from(
      walk(ids, (id, place) => place < to && place + units[id] > from),
      ([id]) => id,
    );

  return {
    firstLearned,
    nextId,
    partsOf,
    slice,
    width: (ids) => ids.reduce((sum, id) => sum + units[id], 0),
    /** The places of the pair that merges next. */
    *pairPlaces(ids) {
      if (!ids.some((id) => holdsPair[id])) return;
      for (const [, place] of walk(ids, (id) => holdsPair[id])) yield place;
    },
    /** The ids that the tokenizer gives at this step, in place of its final `ids`. */
    symbols: (ids) => slice(ids).flatMap((id) => (id === nextId ? partsOf(id) : id)),
  };
}
