import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeOrder } from "../../viz/web/player/merge-order.js";

test("the lowest rank in the whole text goes first", () => {
  assert.deepEqual(mergeOrder([[3, 26], [0, 40], [7]]), [1, 0, 2, 0, 1]);
});

test("equal ranks go in the order of the text", () => {
  assert.deepEqual(mergeOrder([[5, 5], [5]]), [0, 0, 1]);
});

test("a merge waits for the one that makes it possible, and then goes at once", () => {
  assert.deepEqual(
    mergeOrder([
      [9, 1],
      [4, 12],
    ]),
    [1, 0, 0, 1],
  );
});

test("look-ups come before the merges of every word", () => {
  assert.deepEqual(mergeOrder([[0], [undefined, 1], [undefined], []]), [1, 2, 0, 1]);
});
