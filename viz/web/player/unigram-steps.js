// The steps of a "unigram" script: the best path through the lattice, one position at a time.

import { count, number } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { latticeFigure } from "./lattice.js";
import { bestPath, secondBestPath } from "./paths.js";
import { unigramWorksheet } from "./word-worksheets.js";
import { say, scoreText } from "./wording.js";

// Of a long runner-up, only the part near where it leaves the best path is named.
const NEAR_CHARACTERS = 12;

const score = (value) => scoreText(value, 2);

/** A score in plain terms, if it can be the logarithm of a probability. */
function asOdds(piece) {
  const odds = Math.exp(-piece.score);
  if (!(odds >= 1.5 && odds < 1e12)) return "";
  return [
    ": ",
    say(piece.token),
    ` has ${score(piece.score)}, or about 1 in ${number(Number(odds.toPrecision(2)))}`,
  ];
}

/**
 * Step 0 shows the lattice, step k settles position k, and the last step reads the path back.
 * @returns {import("./word-scene.js").WordSteps}
 */
export function unigramSteps(script) {
  const { characters, result } = script;
  const choices = script.choices.map((pieces, index) =>
    pieces.map((piece) => ({ ...piece, end: index + 1 })),
  );
  const size = choices.length;

  function symbols(step, asking = false) {
    if (step > size) return result.flatMap(({ tokens }) => tokens.map((token) => ({ token })));
    const settled = asking ? step - 1 : step;
    return [
      ...bestPath(choices, settled).map(({ token, end }) => ({ token, active: end === step })),
      ...characters.slice(settled).map((token) => ({ token, waiting: true })),
    ];
  }

  function explainLattice() {
    const listed = choices.flat().filter((piece) => piece.known);
    const unknown = choices.flat().length - listed.length;
    return [
      [
        "The ",
        term("lattice"),
        ` holds the ${count(listed.length, "listed piece")} found in ${script.part ? "this part of " : ""}the word`,
      ],
      unknown > 0 && `, and ${count(unknown, "unknown character")}`,
      [
        ". A ",
        term("score"),
        " is the log of a piece's probability",
        listed.length > 0 && asOdds(listed[0]),
      ],
      ". The path whose scores add up to the most wins.",
    ];
  }

  function explainChoice([winner, second]) {
    const lead = [
      `The best path to character ${number(script.first + winner.end)} ends in `,
      say(winner.token),
      !winner.known && " as an unknown",
      `, with a total of ${score(winner.total)}. `,
    ];
    if (!second) return [lead, "No other piece ends here."];
    if (second.total === winner.total)
      return [lead, "It ties with ", say(second.token), ", and a tie goes to the longer piece."];
    return [lead, "The runner-up ends in ", say(second.token), `, with ${score(second.total)}.`];
  }

  function explainRunnerUp() {
    const other = secondBestPath(choices);
    if (!other) return "There is no other. ";
    const near = other.path.filter((piece) => Math.abs(piece.end - other.at) <= NEAR_CHARACTERS);
    const outcome = other.behind
      ? `scores ${score(other.behind)} less. `
      : "ties with it, but loses to the longer piece. ";
    return ["The runner-up, ", near.map((piece) => [say(piece.token), " "]), outcome];
  }

  function explainResult() {
    const unlisted = result.find(({ kind }) => kind !== "hit");
    const fate = unlisted?.kind === "unknown" ? "it is unknown" : "it falls back to bytes";
    return [
      `Reading back from the end gives the best path: ${count(symbols(size + 1).length, "token")}. `,
      explainRunnerUp(),
      unlisted && [say(unlisted.token), ` is not in the vocabulary, so ${fate}.`],
    ];
  }

  /** Totals that look the same on screen count as a tie. */
  function question(step) {
    const [winner] = choices[step - 1];
    const loses = (piece) => (winner.total - piece.total < 0.02 ? "tie" : "wrong");
    return {
      prompt: `Which piece ends the best path to character ${number(script.first + step)}? Add its score to the total before it.`,
      choices: choices[step - 1]
        .toSorted((a, b) => a.start - b.start)
        .map((piece) => ({
          token: piece.token,
          note: `${score(piece.total - piece.score)} + ${score(piece.score)}`,
          verdict: piece === winner ? "right" : loses(piece),
        })),
    };
  }

  return {
    ranks: Array.from({ length: size + 1 }),
    symbols,
    explain(step) {
      if (step === 0) return explainLattice();
      return step > size ? explainResult() : explainChoice(choices[step - 1]);
    },
    figure: (step, options) => latticeFigure(script, choices, step, options),
    asks: (step) => choices[step - 1]?.length > 1,
    question,
    worksheet: () => unigramWorksheet(script, choices),
  };
}
