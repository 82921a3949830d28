// A row of tokens for each tokenizer, aligned on the source characters and wrapping together.

import { h, setChildren } from "../../lib/dom.js";
import { direction, visible } from "../../lib/text.js";
import { chipRow, chips, linked } from "../../tokens/tokens.js";
import { breakLines, drawingOrder, fitColumns, makeColumns } from "./columns.js";

/** Row 0 is the text itself. A cell covers the columns from `first` up to `last`. */
function makeCells(view, columns, mode) {
  const indexAt = new Map(columns.map((column, index) => [column.span[0], index]));
  const cells = columns.map(({ span, text }, index) => {
    const element = h("span", { class: "tt-cell tt-source", dir: direction(text) }, visible(text));
    return {
      row: 0,
      first: index,
      last: index + 1,
      element: linked(element, { span, sequence: 0 }),
    };
  });
  view.rows.forEach((row, index) => {
    for (const { span, tokens, disputed, dropped } of row) {
      const [first, last] = span.map((edge) => indexAt.get(edge) ?? columns.length);
      const loss =
        dropped &&
        !tokens.some((token) => token.broken) &&
        h("span", { class: "tt-chip tt-unknown", title: "Dropped" }, "✕");
      const content = [
        chips(tokens, { mode, hue: null }),
        loss && linked(loss, { span, sequence: 0 }),
      ];
      const look = `tt-cell tt-side-${index} ${disputed ? "tt-disputed" : ""}`;
      const element = Object.assign(h("span", { class: look }, content), { span });
      cells.push({ row: index + 1, first, last, element });
      for (const column of columns.slice(first + 1, last)) column.open = false;
    }
  });
  return cells;
}

function drawLine(line, { columns, cells, names, base }, room) {
  const { order, reversed } = drawingOrder(columns, line, base);
  const placed = cells.filter((cell) => cell.first < line[1] && cell.last > line[0]);
  const elements = placed.map((cell) => {
    const places = order.flatMap((column, place) =>
      cell.first <= column && column < cell.last ? place + 1 : [],
    );
    const element = cell.first >= line[0] ? cell.element : continuation(cell.element);
    element.style.gridArea = `${cell.row + 1} / ${places[0]} / auto / ${places.at(-1) + 1}`;
    if (cell.row > 0)
      element.dir = reversed.has(order[places[0] - 1]) === (base === "ltr") ? "rtl" : "ltr";
    return element;
  });
  const grid = h("div", { class: "tt-aligned-columns", dir: base }, elements);
  grid.style.gridTemplateColumns = order
    .map((index) => `${Math.min(columns[index].width, room)}px`)
    .join(" ");
  const labels = names.map((name, row) =>
    h(
      "bdi",
      { class: "tt-row-name", title: name, style: `grid-row: ${row + 1}` },
      name.split("/").at(-1),
    ),
  );
  const element = h("div", { class: "tt-aligned-line" }, labels, grid);
  element.style.gridTemplateRows = `repeat(${names.length}, auto)`;
  return element;
}

function continuation(element) {
  const lost = element.lastChild.matches(".tt-unknown, .tt-broken");
  const rest = linked(h("span", { class: lost ? "tt-chip tt-unknown" : "tt-chip" }, "…"), {
    span: element.span,
    sequence: 0,
  });
  const look = `${element.className.replace("tt-disputed", "")} tt-continued`;
  return Object.assign(h("span", { class: look }, rest), { span: element.span });
}

/** `onPick(at, byPointer)` hears of a character in the word that was picked. */
export function createRows(onPick) {
  const element = chipRow("Tokens of each tokenizer", []);
  element.classList.add("tt-aligned");
  let current = null;
  let drawnAt = 0;
  const allChips = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".tt-chip")]);

  function draw() {
    const { view, mode } = current;
    const focused = allChips().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const columns = makeColumns(view);
    const cells = makeCells(view, columns, mode);
    const gauge = h("div", { class: "tt-aligned-columns" });
    setChildren(
      element,
      h("div", { class: "tt-aligned-line" }, gauge),
      h(
        "div",
        { class: "tt-measuring" },
        cells.map((cell) => cell.element),
      ),
    );
    const widthOf = (cell) => Math.ceil(cell.element.getBoundingClientRect().width);
    fitColumns(
      columns,
      cells.map((cell) => ({ ...cell, width: widthOf(cell) })),
    );
    const room = gauge.clientWidth;
    const layout = {
      columns,
      cells,
      names: ["Text", ...view.totals.map((total) => total.name)],
      base: direction(view.excerpt) ?? "ltr",
    };
    setChildren(
      element,
      breakLines(columns, room).map((line) => drawLine(line, layout, room)),
    );
    drawnAt = element.clientWidth;

    const [from, to] = view.word?.span ?? [];
    for (const { element: source } of cells.filter((cell) => cell.row === 0)) {
      source.classList.toggle("tt-picked", source.item.span[0] < to && source.item.span[1] > from);
    }
    const stop = allChips()[Math.max(focused, 0)];
    stop?.setAttribute("tabindex", "0");
    if (focused >= 0) stop?.focus({ preventScroll: true });
  }

  element.addEventListener("click", ({ target, detail }) => {
    /** @type {any} an element with the `span` or `item` that `makeCells` gave it */
    const cell = /** @type {Element} */ (target).closest(".tt-cell");
    if (!cell) return;
    const [start, end] = cell.span ?? cell.item.span;
    const { excerpt, start: offset } = current.view;
    const letter = [...excerpt]
      .slice(start - offset, end - offset)
      .findIndex((character) => character.trim());
    onPick(start + Math.max(letter, 0), detail > 0);
  });
  const redraw = () => current && element.isConnected && draw();
  const observer = new ResizeObserver(
    () => element.clientWidth !== drawnAt && requestAnimationFrame(redraw),
  );
  observer.observe(element);
  // The widths were measured in a stand-in font if the real one was still on its way.
  document.fonts.addEventListener("loadingdone", redraw);

  return {
    element,
    show(view, mode) {
      current = { view, mode };
      draw();
    },
    dispose() {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", redraw);
    },
  };
}
