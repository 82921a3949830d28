// Paths through a Unigram lattice.

/**
 * A piece of the lattice.
 * @typedef {object} Piece
 * @property {number} start
 * @property {number} end
 * @property {number} score
 * @property {number} total its score plus that of the best path to its start
 * @property {boolean} [known]
 * @property {import("../tokens/tokens.js").Token} [token]
 */

/**
 * The best pieces up to a position.
 * @param {Piece[][]} choices for each position from 1, the pieces that end there, best first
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
 * @param {Piece[][]} choices
 */
export function secondBestPath(choices) {
  const best = bestPath(choices, choices.length);
  const rival = (piece) => choices[piece.end - 1][1];
  const margin = (piece) => piece.total - rival(piece).total;
  const contested = best.filter(rival);
  if (!contested.length) return null;
  const fork = contested.reduce((a, b) => (margin(b) < margin(a) ? b : a));
  const rest = best.filter((piece) => piece.end > fork.end);
  const path = [...bestPath(choices, rival(fork).start), rival(fork), ...rest];
  return { path, behind: margin(fork), at: fork.end };
}
