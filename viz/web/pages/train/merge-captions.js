// Why a pair merges next, in BPE and in WordPiece.

import { count, h, number } from "../../lib/dom.js";
import { said } from "./chips.js";
import { isTied, scoreText, workingText } from "./scores.js";

const times = (amount) => (amount === 1 ? "once" : `${number(amount)} times`);
const aside = (...content) => h("span", { class: "tt-muted" }, " ", content);

export function mergeQuestion(run) {
  if (run.model === "bpe")
    return "Which pair merges next? Count the pairs in the words, then pick one.";
  return "Which pair has the highest score? Count it in the words, and divide by its parts' counts.";
}

/** `picked` is the student's bar, if they have just answered. */
export function mergeCaption(run, step, picked) {
  const say = ([left, right]) => said([run.tokens[left], run.tokens[right]]);
  const [winner, second] = run.bars[step];
  if (!run.distinctWords) return "The corpus has no words. Type some, or choose a preset.";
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
        ? `${number(tied)} pairs are tied, each occurring ${times(occurrences)}, and this one is met first in the corpus.`
        : `it occurs ${times(occurrences)}, ${lead}.`,
      tied > 1 && aside("Other tools break ties differently."),
      left === right &&
        merged < occurrences &&
        ` Overlapping pairs each count, but they merge from the left, so it merges ${times(merged)}.`,
    ];
  }

  function byScore() {
    const frequent = run.mostFrequent[step];
    const score = `${workingText(winner)} = ${scoreText(winner)}`;
    const isSame = frequent[0] === winner[0] && frequent[1] === winner[1];
    const only = isTied(frequent, winner) ? "" : `, but it scores only ${scoreText(frequent)}`;
    return [
      tied > 1
        ? `${number(tied)} pairs share the top score, ${score}, and this one is met first in the corpus.`
        : `its count over its parts' counts, ${score}, is the highest score.`,
      isSame
        ? aside("It is also the most frequent pair, which BPE would take.")
        : aside("BPE would take ", say(frequent), `, which occurs ${times(frequent[2])}${only}.`),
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
