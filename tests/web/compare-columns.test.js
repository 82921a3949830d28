import assert from "node:assert/strict";
import { test } from "node:test";
import {
  breakLines,
  drawingOrder,
  fitColumns,
  makeColumns,
} from "../../viz/web/pages/compare/columns.js";

/** The columns of a text that one tokenizer cuts into these parts. */
function columnsOf(...parts) {
  let at = 0;
  const row = parts.map((part) => {
    const start = at;
    at += [...part].length;
    return { span: [start, at] };
  });
  return makeColumns({ start: 0, excerpt: parts.join(""), rows: [row] });
}

test("the text is cut wherever any row has a boundary", () => {
  const rows = [[{ span: [10, 12] }, { span: [12, 14] }], [{ span: [10, 13] }]];
  const columns = makeColumns({ start: 10, excerpt: "a👍cd", rows });
  assert.deepEqual(
    columns.map((column) => column.text),
    ["a👍", "c", "d"],
  );
});

test("a long cell shares out only the width that short ones have not made", () => {
  const columns = columnsOf("a", "b");
  fitColumns(columns, [
    { first: 0, last: 2, width: 54 },
    { first: 0, last: 1, width: 30 },
  ]);
  assert.deepEqual(
    columns.map((column) => column.width),
    [40, 14],
  );
});

test("lines end at a newline, or at a space if one is near", () => {
  const columns = columnsOf("a\n", "b", "c", " d", "e", "f");
  for (const column of columns) column.width = 10;
  assert.deepEqual(breakLines(columns, 40), [
    [0, 1],
    [1, 3],
    [3, 6],
  ]);
});

test("Arabic among English runs backwards, and numbers among Arabic do not", () => {
  const mixed = columnsOf("a", "ب", " ", "ا", ".", "b");
  assert.deepEqual(drawingOrder(mixed, [0, 6], "ltr").order, [0, 3, 2, 1, 4, 5]);
  const arabic = columnsOf("ب", " ", "4", "2");
  assert.deepEqual(drawingOrder(arabic, [0, 4], "rtl").order, [0, 1, 3, 2]);
});
