import assert from "node:assert/strict";
import { test } from "node:test";
import { bestPath, secondBestPath } from "../../viz/web/player/paths.js";

/** A lattice in the form that the server sends, with whole scores from a seeded generator. */
function randomLattice(seed) {
  let state = seed;
  function random(below) {
    state = (state * 48271) % 2147483647;
    return state % below;
  }
  const choices = [];
  for (let end = 1; end <= 7; end++) {
    const starts = [end - 1, end - 2, end - 3].filter(
      (start) => start === end - 1 || (start >= 0 && random(3) > 0),
    );
    const pieces = starts.map((start) => {
      const score = -1 - random(20);
      return { start, end, score, total: (choices[start - 1]?.[0].total ?? 0) + score };
    });
    choices.push(pieces.sort((a, b) => b.total - a.total));
  }
  return choices;
}

function allTotals(choices, end) {
  if (end === 0) return [0];
  return choices[end - 1].flatMap((piece) =>
    allTotals(choices, piece.start).map((total) => total + piece.score),
  );
}

const totalOf = (path) => path.reduce((sum, piece) => sum + piece.score, 0);

test("the two paths are the best two of all", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const choices = randomLattice(seed);
    const [first, second] = allTotals(choices, choices.length).sort((a, b) => b - a);
    assert.equal(totalOf(bestPath(choices, choices.length)), first);
    const other = secondBestPath(choices);
    assert.equal(other ? totalOf(other.path) : undefined, second);
    if (!other) continue;
    assert.equal(other.behind, first - second);
    const ends = other.path.map((piece) => piece.end);
    assert.deepEqual([...other.path.map((piece) => piece.start), choices.length], [0, ...ends]);
  }
});

test("a lattice with one path has no second", () => {
  assert.equal(secondBestPath([[{ start: 0, end: 1, score: -1, total: -1 }]]), null);
  assert.equal(secondBestPath([]), null);
});
