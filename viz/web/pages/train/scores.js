// What a pair is ranked by. A bar is [left, right, count], and for WordPiece the two parts' counts.

import { number } from "../../lib/dom.js";

/** The numerator and the denominator. They are exact, as a product of counts can be very large. */
function fraction([, , count, left = 1, right = 1]) {
  return [BigInt(count), BigInt(left) * BigInt(right)];
}

function greatestDivisor(a, b) {
  return b ? greatestDivisor(b, a % b) : a;
}

export function isTied(first, second) {
  const [[a, b], [c, d]] = [fraction(first), fraction(second)];
  return a * d === c * b;
}

/** A pair's count or score, as a share of the winner's. */
export function shareOf(bar, winner) {
  const [[a, b], [c, d]] = [fraction(bar), fraction(winner)];
  return Number(a * d) / Number(c * b);
}

/** Such as "1/20", or for BPE the count. */
export function scoreText(bar) {
  const [above, below] = fraction(bar);
  const divisor = greatestDivisor(above, below);
  if (below === divisor) return number(above / divisor);
  return `${number(above / divisor)}/${number(below / divisor)}`;
}

/** Such as "5 / (20 × 5)". */
export function workingText([, , count, left, right], above = number(count)) {
  return `${above} / (${number(left)} × ${number(right)})`;
}
