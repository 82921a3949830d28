import assert from "node:assert/strict";
import { test } from "node:test";
import { bestPaths } from "../../viz/web/pages/train/best-paths.js";
import { replayAt, sentenceAt } from "../../viz/web/pages/train/replay.js";
import { isTied, scoreText, shareOf } from "../../viz/web/pages/train/scores.js";

function mergedIn(word, left, right) {
  const merged = [];
  for (let at = 0; at < word.length; at++) {
    const isPair = word[at] === left && word[at + 1] === right;
    merged.push(isPair ? left + word[++at] : word[at]);
  }
  return merged;
}

/** Merge pairs picked at random, and keep the word as it stands at each step. */
function randomRun(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const stages = [Array.from({ length: 5 + below(40) }, () => "aab"[below(3)])];
  const pairs = [];
  while (stages.at(-1).length > 2) {
    const word = stages.at(-1);
    const at = below(word.length - 1);
    pairs.push([word[at], word[at + 1]]);
    stages.push(mergedIn(word, word[at], word[at + 1]));
  }
  const tokens = [...pairs.map((pair) => pair.join("")), "a", "b"];
  const indexes = (word) => word.map((token) => tokens.indexOf(token));
  const run = { tokens, tied: pairs.map(() => 1), bars: pairs.map((pair) => [indexes(pair)]) };
  return { run, stages: stages.map(indexes) };
}

test("undoing the later merges gives the word as it stood at each step", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const { run, stages } = randomRun(seed);
    const final = stages.at(-1);
    for (const [step, symbols] of stages.entries()) {
      const replay = replayAt(run, step);
      const units = stages[step + 1] ?? final;
      assert.deepEqual(replay.symbols(final), symbols);
      assert.equal(replay.width(final), units.length);
      assert.deepEqual(replay.slice(final, 2, 7), units.slice(2, 7));
      const places = [...units.keys()].filter((place) => units[place] === replay.next);
      assert.deepEqual([...replay.pairPlaces(final)], places);
    }
  }
});

test("a token that is 20,000 merges deep does not overflow the stack", () => {
  const depth = 20_000;
  const bars = Array.from({ length: depth }, (_, step) => [[step ? step - 1 : depth, depth]]);
  const run = { tokens: new Array(depth + 1), tied: bars, bars };
  assert.equal(replayAt(run, 0).symbols([depth - 1]).length, depth + 1);
});

test("the test sentence has the tokens that stand at the step", () => {
  const word = [
    { token: 0, first: 2, last: 3 },
    { token: 1, first: 0, last: 1 },
    { token: 2, first: 0, last: 1 },
  ];
  const sentence = { tokens: ["ab", "a", "b"], words: [word] };
  assert.deepEqual(sentenceAt(sentence, 1), [["a", "b"]]);
  assert.deepEqual(sentenceAt(sentence, 2), [["ab"]]);
});

test("a worksheet's key gets every path that is as probable as the best", () => {
  const counts = { p: 17, u: 36, g: 20, s: 5, pu: 17, ug: 20 };
  const scores = new Map(Object.entries(counts).map(([text, n]) => [text, Math.log(n / 210)]));
  assert.deepEqual(bestPaths("pugs", scores, 5), [
    ["p", "ug", "s"],
    ["pu", "g", "s"],
  ]);
  assert.deepEqual(bestPaths("ugs", scores, 5), [["ug", "s"]]);
});

test("scores are exact fractions", () => {
  const n = 1e11;
  assert.equal(scoreText([0, 0, 5, 20, 5]), "1/20");
  assert.equal(scoreText([0, 0, 1200, 1, 1]), "1,200");
  assert.equal(shareOf([0, 0, 20, 36, 20], [0, 0, 5, 20, 5]), 20 / 36);
  assert.ok(isTied([0, 0, 20, 36, 20], [0, 0, 15, 15, 36]));
  assert.ok(!isTied([0, 0, n, n + 1, n + 1], [0, 0, n + 2, n + 2, n + 2]));
});
