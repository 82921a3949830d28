// Paths through a Unigram lattice.

/**
 * A piece of the lattice. `total` is its score plus that of the best path to its start.
 * @typedef {import("../contract/render/scripts.js").LatticePiece & {end: number}} Piece
 */
/** @typedef {Piece[][]} Choices for each position from 1, the pieces that end there, best first */

/**
 * @param {import("../contract/render/scripts.js").UnigramScript} script
 * @returns {Choices}
 */
export function choicesOf(script) {
  return script.choices.map((pieces, index) =>
    pieces.map((piece) => ({ ...piece, end: index + 1 })),
  );
}

/**
 * The best pieces up to a position.
 * @param {Choices} choices
 * @param {number} end
 */
export function bestPath(choices, end) {
  const path = [];
  while (end > 0) {
    const [winner] = choices[end - 1];
    path.push(winner);
    end = winner.start;
  }
  return path.reverse();
}

/**
 * The second-best path through the whole lattice, or null if there is only one. It leaves the best
 * path at the piece that won most narrowly: `at` is where, and `behind` is by how much.
 * @param {Choices} choices
 */
export function secondBestPath(choices) {
  const best = bestPath(choices, choices.length);
  const runnerUp = (/** @type {Piece} */ piece) => choices[piece.end - 1][1];
  const margin = (/** @type {Piece} */ piece) => piece.total - runnerUp(piece).total;
  const contested = best.filter(runnerUp);
  if (!contested.length) return null;
  const fork = contested.reduce((a, b) => (margin(b) < margin(a) ? b : a));
  const rest = best.filter((piece) => piece.end > fork.end);
  const path = [...bestPath(choices, runnerUp(fork).start), runnerUp(fork), ...rest];
  return { path, behind: margin(fork), at: fork.end };
}

/** A score as it is printed, in whole hundredths, so that sums of them are exact. */
export function hundredths(/** @type {number} */ score) {
  return Math.round(Number(score.toFixed(2)) * 100);
}

/**
 * A path as its last piece and the path before that. `total` is in hundredths.
 * @typedef {{total: number, last: Piece, before: RankedPath | null}} RankedPath
 */

/**
 * For each position from 1, up to `most` of the best paths to it, best first. They are ranked as
 * a student would rank them, by adding up the printed scores.
 * @param {Choices} choices
 * @param {number} most
 */
export function rankPaths(choices, most) {
  /** @type {RankedPath[][]} */
  const ranked = [];
  for (const pieces of choices) {
    const paths = pieces.flatMap((last) =>
      (ranked[last.start - 1] ?? [null]).map((before) => ({
        total: (before?.total ?? 0) + hundredths(last.score),
        last,
        before,
      })),
    );
    ranked.push(paths.sort((a, b) => b.total - a.total).slice(0, most));
  }
  return ranked;
}

export function piecesOf(/** @type {RankedPath | null} */ path) {
  const pieces = [];
  for (; path; path = path.before) pieces.push(path.last);
  return pieces.reverse();
}
