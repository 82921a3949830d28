// A Unigram lattice as SVG: each piece is a bar under the characters that it covers.

import { svg } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { directionIn } from "../tokens/reading-order.js";
import { FIGURE_FONT } from "../tokens/svg.js";
import { tokenText } from "../tokens/tokens.js";
import { bestPath } from "./paths.js";
import { scoreText } from "./wording.js";

const [CELL, ROW, HEAD, LEFT] = [54, 28, 34, 44];

/** How many characters of a long word show at once. */
const columnCount = () => (innerWidth < 600 ? 7 : 11);

/** The row of each piece: the shortest go first, each in the highest row that has room. */
function stack(pieces) {
  const rows = [];
  const shortestFirst = pieces.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const isClear = (row, piece) =>
    row.every((other) => other.end <= piece.start || piece.end <= other.start);
  for (const piece of shortestFirst) {
    const row = rows.find((each) => isClear(each, piece));
    if (row) row.push(piece);
    else rows.push([piece]);
  }
  return rows;
}

/**
 * The lattice once `step` positions are settled, with the best total under each of them.
 * While `asking`, the last of those shows its rivals and no winner.
 * @param {import("./paths.js").Piece[][]} choices
 */
export function latticeFigure(script, choices, step, { mode, asking }) {
  const at = Math.min(step, choices.length);
  const last = Math.min(choices.length, Math.max(columnCount(), at + 2));
  const first = Math.max(0, last - columnCount());
  const best = new Set(asking ? [] : bestPath(choices, at));
  const rows = stack(choices.slice(first, last).flat());
  const width = LEFT + (last - first) * CELL;
  const totalsAt = HEAD + rows.length * ROW + ROW / 2;
  const fromRight = directionIn(mode, script.text) === "rtl";

  /** The middle of the characters from `start` to `end`. */
  function middle(start, end) {
    const x = ((Math.max(start, first) + end) / 2 - first) * CELL;
    return fromRight ? width - x : LEFT + x;
  }

  function lookOf(piece) {
    if (best.has(piece)) return "tt-best";
    if (piece.end === step) return "tt-rival";
    return piece.end < step ? "tt-past" : null;
  }

  function bar(piece, row) {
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

  const columns = script.characters.slice(first, last).map((token, index) => {
    const end = first + index + 1;
    const x = middle(end - 1, end);
    const settled = end < step || (end === step && !asking);
    const total = settled ? scoreText(choices[end - 1][0].total, 1) : end === step && "?";
    return [
      svg("text", { class: "tt-head", x, y: HEAD / 2 - 2 }, tokenText(token)),
      total && svg("text", { class: "tt-total", x, y: totalsAt }, total),
    ];
  });
  const label = (y, text) => svg("text", { class: "tt-axis", x: 0, y }, text);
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
    label(HEAD + ROW / 2 - 2, "score"),
    step > 0 && label(totalsAt, "total"),
    columns,
    rows.map((pieces, row) => pieces.map((piece) => bar(piece, row))),
  );
}
