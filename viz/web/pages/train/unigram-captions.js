// Why a piece is removed next, in Unigram.

import { count, h, number } from "../../lib/dom.js";
import { said } from "./chips.js";

export const UNIGRAM_QUESTION =
  "Which piece costs least to remove? Look for one that the best paths can do without.";

/** A loss or a cost, to one decimal place. */
export function lossText(value) {
  const digits = value > 0 && value < 0.05 ? 3 : 1;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return Math.abs(value).toLocaleString("en-GB", format);
}

/** `picked` is the student's entry of `costs`, if they have just answered. */
export function unigramCaption(run, step, picked) {
  const say = (pieces, between) =>
    said(
      pieces.map((piece) => run.tokens[piece]),
      between,
    );
  const { size, loss, removed, tied, costs } = run.steps[step];
  if (!run.distinctWords) return "The corpus has no words. Type some, or choose a preset.";
  if (!removed)
    return `Training stops at ${count(size, "token")}, with a loss of ${lossText(loss)}.`;

  const [cheapest, least] = costs[0];
  const [dearest, most, , instead] = costs.at(-1);
  const adds = least ? `only ${lossText(least)}` : "nothing, as no word needs it";
  const ties = tied > 1 ? ` Of ${number(tied)} that tie, it is the rarest.` : "";
  const going =
    removed === 1
      ? [say([cheapest]), ` goes next: removing it adds ${adds}.${ties}`]
      : `The ${number(removed)} pieces that cost least go next.`;
  const contrast = [say([dearest]), ` would add ${lossText(most)}: it would be cut as `];
  return [
    picked && picked !== costs[0] && [say([picked[0]]), ` costs ${lossText(picked[1])}. `],
    `${step ? "Counted again from the best paths, the" : "The"} loss is ${lossText(loss)}. `,
    going,
    most > least &&
      h("span", { class: "tt-muted" }, " Removing ", contrast, say(instead, " "), "."),
  ];
}
