// What a pair is ranked by. BPE's parts each count as 1, so its score is the pair's count.

/** @import { Bar } from "../../contract/render/train/merges.js" */

import { number } from "../../lib/dom.js";

/** The numerator and the denominator. They are exact, as a product of counts can be very large. */
function fraction(/** @type {Bar} */ [, , count, left, right]) {
  return [BigInt(count), BigInt(left) * BigInt(right)];
}

/** @type {(a: bigint, b: bigint) => bigint} */
function greatestDivisor(a, b) {
  return b ? greatestDivisor(b, a % b) : a;
}

export function isTied(/** @type {Bar} */ first, /** @type {Bar} */ second) {
  const [[a, b], [c, d]] = [fraction(first), fraction(second)];
  return a * d === c * b;
}

/** A pair's count or score, as a share of the winner's. */
export function shareOf(/** @type {Bar} */ bar, /** @type {Bar} */ winner) {
  const [[a, b], [c, d]] = [fraction(bar), fraction(winner)];
  return Number(a * d) / Number(c * b);
}

/** Such as "1/20", or for BPE the count. */
export function scoreText(/** @type {Bar} */ bar) {
  const [above, below] = fraction(bar);
  const divisor = greatestDivisor(above, below);
  const [top, bottom] = [above, below].map((part) => (part / divisor).toLocaleString("en-GB"));
  return below === divisor ? top : `${top}/${bottom}`;
}

/** Such as "5 / (20 × 5)". */
export function workingText(/** @type {Bar} */ [, , count, left, right], above = number(count)) {
  return `${above} / (${number(left)} × ${number(right)})`;
}
