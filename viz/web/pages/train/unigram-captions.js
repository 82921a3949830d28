// Why a piece is removed next, in Unigram.

/** @import { Cost, PruningView, UnigramRun } from "../../contract/render/train/unigram.js" */

import { count, number } from "../../lib/dom.js";
import { aside, NO_WORDS, said, times } from "./chips.js";

export const UNIGRAM_QUESTION =
  "Which piece costs least to remove? Look for one that the best paths can do without.";

/** A loss or a cost, to one decimal place. */
export function lossText(/** @type {number} */ value) {
  const digits = value > 0 && value < 0.05 ? 3 : 1;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return Math.abs(value).toLocaleString("en-GB", format);
}

/** The bars show the same figure for each piece that ties. */
function tieReason(/** @type {PruningView} */ { tied, equallyRare, costs }) {
  if (tied === 1) return "";
  const others = equallyRare > 1 ? `, like ${count(equallyRare - 1, "other")}` : "";
  return ` Of ${number(tied)} that tie, its text occurs least in the corpus: ${times(costs[0].occurrences)}${others}.`;
}

/**
 * @param {UnigramRun} run
 * @param {number} step
 * @param {Cost} [picked] the student's, if they have just answered
 */
export function unigramCaption(run, step, picked) {
  const say = (/** @type {number[]} */ ...pieces) =>
    said(
      pieces.map((piece) => run.tokens[piece]),
      " ",
    );
  const now = run.steps[step];
  const { size, loss, removed, costs } = now;
  if (!run.distinctWords) return NO_WORDS;
  if (!removed)
    return `Training stops at ${count(size, "token")}, with a loss of ${lossText(loss)}.`;

  const [cheapest, dearest] = [costs[0], costs[costs.length - 1]];
  const adds = cheapest.cost ? `only ${lossText(cheapest.cost)}` : "nothing, as no word needs it";
  const going =
    removed === 1
      ? [say(cheapest.piece), ` goes next: removing it adds ${adds}.${tieReason(now)}`]
      : `The ${number(removed)} pieces that cost least go next.`;
  const contrast = [
    ["Removing ", say(dearest.piece), ` would add ${lossText(dearest.cost)}: `],
    ["it would be cut as ", say(...dearest.instead), "."],
  ];
  return [
    picked && picked !== cheapest && [say(picked.piece), ` costs ${lossText(picked.cost)}. `],
    step > 0 && "Each count is now the piece's uses in the last step's best paths, plus one. ",
    `The loss is ${lossText(loss)}. `,
    going,
    dearest.cost > cheapest.cost && aside(contrast),
  ];
}
