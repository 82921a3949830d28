import assert from "node:assert/strict";
import { test } from "node:test";
import { changed, pairsOf, stateOf, withResets } from "../../viz/web/shell/state.js";

test("a link's parameters make a state, and come back from it", () => {
  const pairs = [
    ["without", "a"],
    ["without", "b"],
    ["__proto__", "x"],
  ];
  assert.deepEqual(pairsOf(stateOf(pairs)), pairs);
});

test("values become texts, and null removes a name", () => {
  const fields = { text: "a\ud83d", special: false, step: 2, names: [], page: null };
  assert.deepEqual(changed({ page: ["2"] }, fields), {
    text: ["a\ufffd"],
    special: ["0"],
    step: ["2"],
    names: [""],
  });
});

test("only a real change resets what depends on it", () => {
  const state = { text: ["a"], page: ["3"] };
  const resets = { text: ["page", "step"] };
  assert.deepEqual(withResets(state, { text: "a" }, resets), { text: "a" });
  assert.deepEqual(withResets(state, { text: "b", step: 1 }, resets), {
    text: "b",
    page: null,
    step: 1,
  });
});
