import assert from "node:assert/strict";
import { test } from "node:test";
import {
  breaksAfter,
  directionIn,
  rightToLeftStretches,
} from "../../viz/web/tokens/reading-order.js";

test("a stretch holds the spaces and digits inside it, and none at its ends", () => {
  assert.deepEqual(rightToLeftStretches(["a", " ", "سل", "ام", " 12", " עם", "!", " b"]), [[2, 6]]);
});

test("Latin letters and newlines end a stretch", () => {
  assert.deepEqual(rightToLeftStretches(["س", "a", "ل", "\n", "م"]), [
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
  assert.deepEqual(rightToLeftStretches(["س\n", "ل"]), [
    [0, 1],
    [1, 2],
  ]);
});

test("only text follows its script", () => {
  const modes = ["text", "spelling", "bytes", "id"];
  assert.deepEqual(
    modes.map((mode) => directionIn(mode, "مرحبا")),
    ["rtl", "ltr", "ltr", "ltr"],
  );
});

test("a row breaks at newlines, with one blank line at most", () => {
  assert.deepEqual(["a", ":\n", "\n\n", "\n\n\n\n"].map(breaksAfter), [0, 1, 2, 2]);
});
