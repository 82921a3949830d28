// All the equally probable best paths through a word, for a worksheet's key.

// Sums of the same logarithms in another order differ by this little.
const ROUNDING = 1e-9;

/**
 * Up to `most` of them, each as the texts of its pieces.
 * @param {string} word
 * @param {Map<string, number>} scores each piece's log probability
 * @param {number} most
 */
export function bestPaths(word, scores, most) {
  /** @type {{total: number, paths: string[][]}[]} the best to each position */
  const best = [{ total: 0, paths: [[]] }];
  for (let end = 1; end <= word.length; end++) {
    const arrivals = best.map(({ total, paths }, start) => {
      const piece = word.slice(start, end);
      return { piece, paths, total: total + (scores.get(piece) ?? -Infinity) };
    });
    const total = Math.max(...arrivals.map((arrival) => arrival.total));
    const paths = arrivals
      .filter((arrival) => total - arrival.total < ROUNDING)
      .flatMap(({ piece, paths }) => paths.map((path) => [...path, piece]));
    best.push({ total, paths: paths.slice(0, most) });
  }
  return best[word.length].paths;
}
