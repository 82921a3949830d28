// A Unigram lattice as SVG: each piece is a bar under the characters that it covers.

/** @import { UnigramScript } from "../contract/render/scripts.js" */
/** @import { Choices, Piece } from "./paths.js" */
/** @import { FigureOptions } from "./word-scene.js" */

import { svg } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { directionIn } from "../tokens/reading-order.js";
import { FIGURE_FONT } from "../tokens/svg.js";
import { tokenText } from "../tokens/tokens.js";
import { bestPath } from "./paths.js";
import { scoreText } from "./wording.js";

const [CELL, ROW, HEAD, LEFT] = [54, 28, 34, 44];
/** A longer word shows this many characters round the step, until all of it is asked for. */
export const MOST_COLUMNS = 40;

/** The rows of pieces: single characters first, and then the others in as few rows as they fit. */
function stack(/** @type {Piece[]} */ pieces) {
  const isSingle = (/** @type {Piece} */ piece) => piece.end - piece.start === 1;
  const longer = pieces.filter((piece) => !isSingle(piece));
  /** @type {Piece[][]} */
  const rows = [];
  for (const piece of longer.sort((a, b) => a.start - b.start || a.end - b.end)) {
    const row = rows.find((placed) => placed[placed.length - 1].end <= piece.start);
    if (row) row.push(piece);
    else rows.push([piece]);
  }
  return [pieces.filter(isSingle), ...rows];
}

/**
 * The lattice once `step` positions are settled, with the best total under each of them.
 * While `asking`, the last of those shows its candidates and no winner.
 * @param {UnigramScript} script
 * @param {Choices} choices
 * @param {number} step
 * @param {FigureOptions} options
 */
export function latticeFigure(script, choices, step, { mode, asking, whole }) {
  const at = Math.min(step, choices.length);
  const room = whole ? choices.length : MOST_COLUMNS;
  const last = Math.min(choices.length, Math.max(room, at + 2));
  const first = Math.max(0, last - room);
  const best = new Set(asking ? [] : bestPath(choices, at));
  const rows = stack(choices.slice(first, last).flat());
  const width = LEFT + (last - first) * CELL;
  const totalsAt = HEAD + rows.length * ROW + ROW / 2;
  const fromRight = directionIn(mode, script.text) === "rtl";

  /** The middle of the characters from `start` to `end`. */
  function middle(/** @type {number} */ start, /** @type {number} */ end) {
    const x = ((Math.max(start, first) + end) / 2 - first) * CELL;
    return fromRight ? width - x : LEFT + x;
  }

  function lookOf(/** @type {Piece} */ piece) {
    if (best.has(piece)) return "tt-best";
    if (piece.end === step) return "tt-candidate";
    return piece.end < step ? "tt-past" : null;
  }

  function bar(/** @type {Piece} */ piece, /** @type {number} */ row) {
    const cells = piece.end - Math.max(piece.start, first);
    const [x, y, length] = [middle(piece.start, piece.end), HEAD + row * ROW, cells * CELL - 3];
    const name = cells > 1 && svg("tspan", {}, `${tokenText(piece.token)} `);
    const score = piece.known ? scoreText(piece.score, 1) : `?${scoreText(piece.score, 0)}`;
    return svg(
      "g",
      { class: lookOf(piece) },
      svg("title", {}, `${plain(piece.token.text)}: ${scoreText(piece.score, 2)}`),
      svg("rect", { x: x - length / 2, y, width: length, height: ROW - 4, rx: 6 }),
      svg("text", { x, y: y + ROW / 2 - 2 }, name, score),
    );
  }

  function axis(/** @type {number} */ y, /** @type {string} */ text) {
    return svg("text", { class: "tt-axis", x: 0, y }, text);
  }

  const columns = script.characters.slice(first, last).map((token, index) => {
    const end = first + index + 1;
    const x = middle(end - 1, end);
    const settled = end < step || (end === step && !asking);
    const total = settled ? scoreText(choices[end - 1][0].total, 1) : end === step && "?";
    const look = end === Math.max(at, 1) ? "tt-head tt-action" : "tt-head";
    return [
      svg("text", { class: look, x, y: HEAD / 2 - 2 }, tokenText(token)),
      total && svg("text", { class: "tt-total", x, y: totalsAt }, total),
    ];
  });
  const height = totalsAt + ROW / 2;
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": FIGURE_FONT };
  return svg(
    "svg",
    {
      class: "tt-lattice",
      role: "img",
      "aria-label": `Lattice of ${plain(script.text)}`,
      ...frame,
    },
    axis(HEAD + ROW / 2 - 2, "score"),
    step > 0 && axis(totalsAt, "total"),
    columns,
    rows.map((pieces, row) => pieces.map((piece) => bar(piece, row))),
  );
}
