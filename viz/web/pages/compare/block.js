// One block of the text: a row of tokens for each tokenizer, aligned on the characters that they
// came from, and wrapping together.

import { h, setChildren } from "../../lib/dom.js";
import { direction, visible } from "../../lib/text.js";
import { chips, linked } from "../../tokens/tokens.js";
import { breakLines, drawingOrder, fitColumns, makeColumns } from "./columns.js";

/** @import { Mode } from "../../tokens/tokens.js" */
/** @import { Block, PlacedCell, Span } from "./cells.js" */
/** @import { Column, Line } from "./columns.js" */
/** @typedef {{ name: string, shortName: string, shortestName: string }} RowName */
/**
 * Row 0 is the text itself. A cell covers the columns from `first` up to `last`.
 * @typedef {{ row: number, first: number, last: number, span: Span, element: HTMLElement }} GridCell
 */

const TEXT_ROW = { name: "Text", shortName: "Text", shortestName: "Text" };

/** The part of the text that a cell or a line of a drawn block stands for. */
export function spanOf(/** @type {(Element & { span?: Span }) | null | undefined} */ element) {
  return element?.span;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Span} span
 */
function withSpan(element, span) {
  return Object.assign(element, { span });
}

/**
 * @param {PlacedCell} cell
 * @param {number} side
 * @param {Mode} mode
 */
function cellElement({ span, tokens, disputed, dropped, continued }, side, mode) {
  const loss =
    dropped &&
    !tokens.some((token) => token.broken) &&
    linked(h("span", { class: "tt-chip tt-unknown", title: "Dropped" }, "✕"), {
      span,
      sequence: 0,
    });
  const look = `tt-cell tt-side-${side} ${disputed ? "tt-disputed" : ""}`;
  const element = h("span", { class: look }, chips(tokens, { mode, hue: null }), loss);
  return continued ? continuation(element, span) : withSpan(element, span);
}

/** What stands for a cell on a later line than its own. */
function continuation(/** @type {HTMLElement} */ element, /** @type {Span} */ span) {
  const lost = element.lastElementChild?.matches(".tt-unknown, .tt-broken");
  const rest = h("span", { class: lost ? "tt-chip tt-unknown" : "tt-chip" }, "…");
  const look = `${element.className.replace("tt-disputed", "")} tt-continued`;
  return withSpan(h("span", { class: look }, linked(rest, { span, sequence: 0 })), span);
}

/**
 * @param {Block} block
 * @param {Column[]} columns
 * @param {Mode} mode
 */
function makeCells(block, columns, mode) {
  const indexAt = new Map(columns.map((column, index) => [column.span[0], index]));
  /** @type {GridCell[]} */
  const cells = columns.map(({ span, text }, index) => {
    const source = h("span", { class: "tt-cell tt-source", dir: direction(text) }, visible(text));
    const element = withSpan(linked(source, { span, sequence: 0 }), span);
    return { row: 0, first: index, last: index + 1, span, element };
  });
  for (const [side, row] of block.rows.entries()) {
    for (const cell of row) {
      const [first, last] = cell.span.map((edge) => indexAt.get(edge) ?? columns.length);
      const element = cellElement(cell, side, mode);
      cells.push({ row: side + 1, first, last, span: cell.span, element });
      for (const column of columns.slice(first + 1, last)) column.open = false;
    }
  }
  return cells;
}

function rowName(/** @type {RowName} */ names, /** @type {number} */ row) {
  return h(
    "bdi",
    { class: "tt-row-name", title: names.name, style: `grid-row: ${row + 1}` },
    h("span", {}, names.shortName),
    h("span", {}, names.shortestName),
  );
}

/**
 * @param {Line} line
 * @param {{ columns: Column[], cells: GridCell[], names: RowName[], base: string }} layout
 * @param {number} room
 */
function drawLine(line, { columns, cells, names, base }, room) {
  const { order, reversed } = drawingOrder(columns, line, base);
  const placed = cells.filter((cell) => cell.first < line[1] && cell.last > line[0]);
  const elements = placed.map((cell) => {
    const holds = (/** @type {number} */ column) => cell.first <= column && column < cell.last;
    const [from, to] = [order.findIndex(holds), order.findLastIndex(holds)];
    const element = cell.first >= line[0] ? cell.element : continuation(cell.element, cell.span);
    element.style.gridArea = `${cell.row + 1} / ${from + 1} / auto / ${to + 2}`;
    if (cell.row > 0) element.dir = reversed.has(order[from]) === (base === "ltr") ? "rtl" : "ltr";
    return element;
  });
  const grid = h("div", { class: "tt-aligned-columns", dir: base }, elements);
  grid.style.gridTemplateColumns = order
    .map((index) => `${Math.min(columns[index].width, room)}px`)
    .join(" ");
  const element = h("div", { class: "tt-aligned-line" }, names.map(rowName), grid);
  element.style.gridTemplateRows = `repeat(${names.length}, auto)`;
  return withSpan(element, [columns[line[0]].span[0], columns[line[1] - 1].span[1]]);
}

/**
 * `holder` must be on the page, since the tokens are measured there.
 * @param {HTMLElement} holder
 * @param {Block} block
 * @param {RowName[]} names
 * @param {Mode} mode
 */
export function drawBlock(holder, block, names, mode) {
  const columns = makeColumns(block);
  const cells = makeCells(block, columns, mode);
  const gauge = h("div", { class: "tt-aligned-columns" });
  setChildren(
    holder,
    h("div", { class: "tt-aligned-line" }, gauge),
    h(
      "div",
      { class: "tt-measuring" },
      cells.map((cell) => cell.element),
    ),
  );
  fitColumns(
    columns,
    cells.map((cell) => ({
      ...cell,
      width: Math.ceil(cell.element.getBoundingClientRect().width),
    })),
  );
  const room = gauge.clientWidth;
  const base = direction(block.excerpt) ?? "ltr";
  const layout = { columns, cells, names: [TEXT_ROW, ...names], base };
  setChildren(
    holder,
    breakLines(columns, room).map((line) => drawLine(line, layout, room)),
  );
}
