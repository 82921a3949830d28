// From a comparison's compact rows to cells in their places, one block of the text at a time.

/** @import { Cell, TextView, TokenRow } from "../../contract/render/compare/text.js" */
/** @import { TokenView } from "../../contract/render/tokens.js" */
/** @typedef {[number, number]} Span in code points */
/**
 * @typedef {object} PlacedCell
 * @property {Span} span as much of it as lies in the block
 * @property {TokenView[]} tokens
 * @property {boolean} dropped
 * @property {boolean} disputed it starts at a cut that some other tokenizer does not make
 * @property {boolean} continued it began in an earlier block
 */
/** @typedef {{ start: number, excerpt: string, rows: PlacedCell[][] }} Block */

// A block ends at the first line break past this many characters, or else at a space.
const SHORTEST_BLOCK = 400;
const LONGEST_BLOCK = 900;

/**
 * How many of the sorted numbers are less than `limit`.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function countBelow(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function placeRow(/** @type {TokenRow} */ { distinct, order, gaps }) {
  const cells = order.map((index) => distinct[index]);
  let reached = 0;
  const ends = cells.map((cell, index) => {
    reached += gaps[index] + cell.length;
    return reached;
  });
  return { cells, ends, starts: ends.map((end, index) => end - cells[index].length) };
}

/**
 * @param {TokenView} token
 * @param {number} offset
 * @returns {TokenView}
 */
function moved(token, offset) {
  const [start, end] = token.span ?? [0, 0];
  const tokens = token.tokens?.map((each) => moved(each, offset));
  return { ...token, span: [start + offset, end + offset], tokens };
}

/** `spans` tile the text, and `block(span)` gives the cells of one of them. */
export function layOut(/** @type {Pick<TextView, "text" | "rows" | "disputed">} */ view) {
  const characters = [...view.text];
  const rows = view.rows.map(placeRow);
  const disputed = new Set(view.disputed);

  /** Whether no cell runs across this place. */
  function isOpen(/** @type {number} */ at) {
    return rows.every(({ starts, ends }) => !(ends[countBelow(starts, at) - 1] > at));
  }

  function endOfBlock(/** @type {number} */ start) {
    if (start + LONGEST_BLOCK >= characters.length) return characters.length;
    const places = Array.from(
      { length: LONGEST_BLOCK - SHORTEST_BLOCK },
      (_, index) => start + SHORTEST_BLOCK + index,
    );
    return (
      places.find((at) => characters[at - 1] === "\n" && characters[at] !== "\n" && isOpen(at)) ??
      places.findLast((at) => characters[at] === " " && isOpen(at)) ??
      places.findLast(isOpen) ??
      start + LONGEST_BLOCK
    );
  }

  /**
   * @param {Cell} cell
   * @param {number} at
   * @param {Span} within
   * @returns {PlacedCell}
   */
  function placed(cell, at, [start, end]) {
    return {
      span: [Math.max(at, start), Math.min(at + cell.length, end)],
      tokens: cell.tokens.map((token) => moved(token, at)),
      dropped: cell.dropped,
      disputed: disputed.has(at),
      continued: at < start,
    };
  }

  /** @type {Span[]} */
  const spans = [];
  for (let start = 0; start < characters.length; start = spans[spans.length - 1][1]) {
    spans.push([start, endOfBlock(start)]);
  }

  return {
    characters,
    spans,
    /** @returns {Block} */
    block(/** @type {Span} */ span) {
      const [start, end] = span;
      const within = rows.map(({ cells, starts, ends }) => {
        const first = countBelow(ends, start + 1);
        const own = cells.slice(first, countBelow(starts, end));
        return own.map((cell, index) => placed(cell, starts[first + index], span));
      });
      return { start, excerpt: characters.slice(start, end).join(""), rows: within };
    },
  };
}
