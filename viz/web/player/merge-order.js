// The order in which the words of a text take their steps.

/**
 * The word that moves at each step of the whole text. Words never affect each other, so merges can
 * be shown across the text as in one word: lowest rank first, then first in the text. Steps that
 * are not merges go from word to word.
 * @param {(number | undefined)[][]} ranks for each word, the rank of each step that is a merge
 * @returns {number[]}
 */
export function mergeOrder(ranks) {
  const moves = ranks.flatMap((steps, word) => {
    // A merge that an earlier one made possible cannot come before it, whatever its own rank.
    let highest = -1;
    return steps.map((rank) => {
      highest = Math.max(highest, rank ?? -1);
      return { word, highest };
    });
  });
  return moves.sort((a, b) => a.highest - b.highest).map((move) => move.word);
}
