// The layout of aligned rows. The text is cut into columns at every boundary of every row. A cell
// spans the columns of its own characters, and each line has as many columns as fit.

import { direction } from "../../lib/text.js";

/**
 * A column is `open` if no token runs into it from the one before.
 * @typedef {{ span: [number, number], text: string, width: number, open: boolean }} Column
 */
/** @typedef {[number, number]} Line its first column, and the one after its last */
/** @typedef {{ first: number, last: number, width: number }} MeasuredCell */

// A token that is longer than this can then be continued on the next line.
const LONGEST_COLUMN = 8;
const NARROWEST_COLUMN = 4;

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, each) => total + each, 0);

export function makeColumns(/** @type {import("./cells.js").Block} */ { start, excerpt, rows }) {
  const characters = [...excerpt];
  const edges = new Set(rows.flat().flatMap((cell) => cell.span));
  /** @type {Column[]} */
  const columns = [];
  characters.forEach((character, index) => {
    const at = start + index;
    const last = columns.at(-1);
    const full = last && at - last.span[0] >= LONGEST_COLUMN && !/\p{M}/u.test(character);
    if (!last || edges.has(at) || full || last.text.endsWith("\n")) {
      columns.push({ span: [at, at + 1], text: character, width: NARROWEST_COLUMN, open: true });
    } else {
      last.span[1] += 1;
      last.text += character;
    }
  });
  return columns;
}

/**
 * Widen the columns until every cell's `width` fits. Short cells go first: long ones share out.
 * @param {Column[]} columns
 * @param {MeasuredCell[]} cells
 */
export function fitColumns(columns, cells) {
  const length = (/** @type {MeasuredCell} */ cell) => cell.last - cell.first;
  for (const { first, last, width } of cells.toSorted((a, b) => length(a) - length(b))) {
    const own = columns.slice(first, last);
    const lacking = width - sum(own.map((column) => column.width));
    if (lacking > 0) for (const column of own) column.width += lacking / own.length;
  }
}

/**
 * If it can, a line ends at a space, or else where no token runs on. Empty lines of the text take no
 * line of their own.
 * @param {Column[]} columns
 * @param {number} room
 */
export function breakLines(columns, room) {
  /** @type {Line[]} */
  const lines = [];
  for (let first = 0; first < columns.length; ) {
    let last = first + 1;
    let used = columns[first].width;
    const endsLine = () =>
      columns[last - 1].text.endsWith("\n") &&
      columns[last].open &&
      !/^[\r\n]/.test(columns[last].text);
    while (last < columns.length && !endsLine() && used + columns[last].width <= room)
      used += columns[last++].width;
    if (last < columns.length && !endsLine()) {
      const starts = columns.slice(first, last + 1);
      const space = starts.findLastIndex((column) => column.open && column.text.startsWith(" "));
      const open =
        space > starts.length / 3 ? space : starts.findLastIndex((column) => column.open);
      if (open > 0) last = first + open;
    }
    lines.push([first, last]);
    first = last;
  }
  return lines;
}

/**
 * A line's columns in the order in which they are drawn: Arabic among English runs backwards.
 * @param {Column[]} columns
 * @param {Line} line
 * @param {string} base the direction of the text
 */
export function drawingOrder(columns, [first, last], base) {
  /** @type {number[][]} */
  const blocks = [];
  for (let index = first; index < last; index++) {
    if (columns[index].open || index === first) blocks.push([]);
    blocks.at(-1)?.push(index);
  }
  /** @type {number[]} */
  const order = [];
  /** @type {Set<number>} */
  const reversed = new Set();
  /** @type {number[]} */
  const against = [];
  /** @type {number[]} */
  const undecided = []; // spaces and punctuation join such a stretch only if more of it follows
  const endStretch = () => {
    for (const index of against) reversed.add(index);
    order.push(...against.splice(0).reverse(), ...undecided.splice(0));
  };
  for (const block of blocks) {
    const text = block.map((index) => columns[index].text).join("");
    const heading = direction(text) ?? (/\p{Nd}/u.test(text) ? "ltr" : null);
    if (heading && heading !== base) {
      against.push(...undecided.splice(0), ...block);
    } else if (!heading && against.length) {
      undecided.push(...block);
    } else {
      endStretch();
      order.push(...block);
    }
  }
  endStretch();
  return { order, reversed };
}
