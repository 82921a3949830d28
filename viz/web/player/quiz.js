// Predict mode's score. A question counts once, by its first answer.

/** @typedef {"right" | "tie" | "wrong"} Verdict */

export const VERDICTS = {
  right: { text: "✓ Right", look: "tt-good" },
  tie: { text: "= A tie: yours is as good", look: "tt-warn" },
  wrong: { text: "✗ Not that one", look: "tt-bad" },
};

export function createScore() {
  /** @type {Map<number, Verdict>} */
  const firstAnswers = new Map();
  return {
    record(step, verdict) {
      if (!firstAnswers.has(step)) firstAnswers.set(step, verdict);
    },
    clear: () => firstAnswers.clear(),
    /** Such as "2 of 3". A tie is no miss. */
    get text() {
      const good = [...firstAnswers.values()].filter((verdict) => verdict !== "wrong");
      return `${good.length} of ${firstAnswers.size}`;
    },
  };
}
