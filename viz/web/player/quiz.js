// Predict mode's score. A question counts once, by its first answer.

/** @typedef {keyof typeof VERDICTS} Verdict */

export const VERDICTS = {
  right: { text: "✓ Right", look: "tt-good" },
  tie: { text: "= A tie: yours is as good", look: "tt-warn" },
  close: { text: "≈ Too close to tell from these rounded figures", look: "tt-warn" },
  wrong: { text: "✗ Not that one", look: "tt-bad" },
};

export function createScore() {
  /** @type {Map<number, Verdict>} */
  const firstAnswers = new Map();
  return {
    /**
     * @param {number} step
     * @param {Verdict} verdict
     */
    record(step, verdict) {
      if (!firstAnswers.has(step)) firstAnswers.set(step, verdict);
    },
    clear: () => firstAnswers.clear(),
    get answered() {
      return firstAnswers.size;
    },
    /** Such as "2 of 3". Only a wrong answer is a miss. */
    get text() {
      const good = [...firstAnswers.values()].filter((verdict) => verdict !== "wrong");
      return `${good.length} of ${firstAnswers.size}`;
    },
  };
}
