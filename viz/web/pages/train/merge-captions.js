// Why a pair merges next, in BPE and in WordPiece.

/** @import { Bar, MergeRun } from "../../contract/render/train/merges.js" */

import { count, number } from "../../lib/dom.js";
import { aside, NO_WORDS, said, times } from "./chips.js";
import { isTied, scoreText, workingText } from "./scores.js";

export function mergeQuestion(/** @type {MergeRun} */ run) {
  if (run.model === "bpe")
    return "Which pair merges next? Count the pairs in the words, then pick one.";
  return "Which pair has the highest score? Count it in the words, and divide by its parts' counts.";
}

/**
 * Why the run's rule takes this pair, of those that tie.
 * @param {MergeRun} run
 * @param {Bar} winner
 */
function tieReason({ ties, tokens }, [left, right]) {
  if (ties === "first") return "this one is met first in the corpus";
  if (ties === "greatest")
    return "this one is the greatest: it sorts last by the bytes of its left symbol, then of its right";
  if (ties === "lowest_ids")
    return `this one has the lowest ids, comparing the left first: ${tokens[left].id} and ${tokens[right].id}`;
  return "any of them is right";
}

/**
 * @param {MergeRun} run
 * @param {number} step
 * @param {Bar} [picked] the student's, if they have just answered
 */
export function mergeCaption(run, step, picked) {
  const say = (/** @type {Bar} */ [left, right]) => said([run.tokens[left], run.tokens[right]]);
  const [winner, second] = run.bars[step];
  if (!run.distinctWords) return NO_WORDS;
  if (step === run.tied.length) {
    const reason = winner ? "" : ", because no pair is left: every word is a single token";
    return `Training stops after ${count(step, "merge")}${reason}.`;
  }
  const tied = run.tied[step];

  function byCount() {
    const merged = run.lengths[step] - run.lengths[step + 1];
    const [left, right, occurrences] = winner;
    const lead = second ? "more than any other pair" : "and is the only pair left";
    return [
      tied > 1
        ? `${number(tied)} pairs are tied, each occurring ${times(occurrences)}, and ${tieReason(run, winner)}.`
        : `it occurs ${times(occurrences)}, ${lead}.`,
      left === right &&
        merged < occurrences &&
        ` Overlapping pairs each count, but they merge from the left, so it merges ${times(merged)}.`,
    ];
  }

  function byScore() {
    const frequent = run.mostFrequent[step];
    const [left, right, occurrences] = frequent;
    const score = `${workingText(winner)} = ${scoreText(winner)}`;
    const isSame = left === winner[0] && right === winner[1];
    const only = isTied(frequent, winner) ? "" : `, but it scores only ${scoreText(frequent)}`;
    return [
      tied > 1
        ? `${number(tied)} pairs share the top score, ${score}, and ${tieReason(run, winner)}.`
        : `its count over its parts' counts, ${score}, is the highest score.`,
      isSame
        ? aside("It is also the most frequent pair, which BPE would take.")
        : aside("BPE would take ", say(frequent), `, which occurs ${times(occurrences)}${only}.`),
    ];
  }

  const isBpe = run.model === "bpe";
  const yours = picked && (isBpe ? `occurs ${times(picked[2])}` : `scores ${scoreText(picked)}`);
  return [
    picked && picked !== winner && [say(picked), ` ${yours}. `],
    say(winner),
    " merges next: ",
    isBpe ? byCount() : byScore(),
  ];
}
