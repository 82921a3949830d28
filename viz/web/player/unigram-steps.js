// The steps of a "unigram" script: the best path through the lattice, one position at a time.

/** @import { UnigramScript } from "../contract/render/scripts.js" */
/** @import { Piece } from "./paths.js" */
/** @import { Verdict } from "./quiz.js" */
/** @import { WordSteps } from "./word-scene.js" */

import { count, number } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { latticeFigure, MOST_COLUMNS } from "./lattice.js";
import { bestPath, choicesOf, hundredths, secondBestPath } from "./paths.js";
import { say, scoreText } from "./wording.js";

// Of a runner-up with more pieces, only those round its turn from the best path are named.
const MOST_NAMED = 12;

const score = (/** @type {number} */ value) => scoreText(value, 2);

/** A score in plain terms, if it can be the logarithm of a probability. */
function asOdds(/** @type {Piece} */ piece) {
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
 * @param {UnigramScript} script
 * @returns {WordSteps}
 */
export function unigramSteps(script) {
  const { characters, result } = script;
  const choices = choicesOf(script);
  const size = choices.length;

  /** @type {WordSteps["symbols"]} */
  function symbols(step, asking) {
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

  function explainChoice(/** @type {Piece[]} */ [winner, second]) {
    const lead = [
      `The best path to character ${number(script.first + winner.end)} ends in `,
      say(winner.token),
      !winner.known && " as an unknown",
      `, with a total of ${score(winner.total)}. `,
    ];
    if (!second) return [lead, "No other piece ends here."];
    if (
      second.total > winner.total ||
      (second.total === winner.total && second.start < winner.start)
    )
      return [
        lead,
        "It is so close to ",
        say(second.token),
        " that SentencePiece's rounding decides.",
      ];
    if (second.total === winner.total)
      return [lead, "It ties with ", say(second.token), ", and a tie goes to the longer piece."];
    return [lead, "The runner-up ends in ", say(second.token), `, with ${score(second.total)}.`];
  }

  function explainRunnerUp() {
    const other = secondBestPath(choices);
    if (!other) return "There is no other. ";
    const turn = other.path.findIndex((piece) => piece.end === other.at);
    const first = Math.max(0, Math.min(turn - MOST_NAMED / 2, other.path.length - MOST_NAMED));
    const named = other.path.slice(first, first + MOST_NAMED);
    return [
      "The runner-up, ",
      first > 0 && "… ",
      named.map((piece) => [say(piece.token), " "]),
      first + MOST_NAMED < other.path.length && "… ",
      other.behind >= 0.005
        ? `scores ${score(other.behind)} less. `
        : "scores the same, to two decimals. ",
    ];
  }

  function explainResult() {
    const unlisted = result.find(({ kind }) => kind !== "hit");
    const fate = unlisted?.kind === "unknown" ? "it is unknown" : "it falls back to bytes";
    return [
      `Reading back from the end gives the best path: ${count(symbols(size + 1, false).length, "token")}. `,
      explainRunnerUp(),
      unlisted && [say(unlisted.token), ` is not in the vocabulary, so ${fate}.`],
    ];
  }

  function question(/** @type {number} */ step) {
    const [winner] = choices[step - 1];
    const before = (/** @type {Piece} */ piece) => piece.total - piece.score;
    const sumOnScreen = (/** @type {Piece} */ piece) =>
      hundredths(before(piece)) + hundredths(piece.score);
    /** @returns {Verdict} */
    function verdictOf(/** @type {Piece} */ piece) {
      if (piece === winner) return "right";
      if (piece.total === winner.total) return "tie";
      return sumOnScreen(piece) >= sumOnScreen(winner) ? "close" : "wrong";
    }
    return {
      prompt: `Which piece ends the best path to character ${number(script.first + step)}? Add its score to the total before it.`,
      answers: choices[step - 1]
        .toSorted((a, b) => a.start - b.start)
        .map((piece) => ({
          token: piece.token,
          note: `${score(before(piece))} + ${score(piece.score)}`,
          verdict: verdictOf(piece),
        })),
    };
  }

  return {
    ranks: Array.from({ length: size + 1 }, () => undefined),
    symbols,
    explain(step) {
      if (step === 0) return explainLattice();
      return step > size ? explainResult() : explainChoice(choices[step - 1]);
    },
    figure: (step, options) => latticeFigure(script, choices, step, options),
    asks: (step) => choices[step - 1]?.length > 1,
    question,
    whyNoQuestion: (step) =>
      step === 0
        ? "the first comes once two pieces end at one place"
        : "there is nothing to choose",
    isFigureCut: size > MOST_COLUMNS,
    code: {
      listing: "encode_unigram",
      markAt(step) {
        if (step === 0) return "start";
        return step > size ? "done" : "choose";
      },
    },
  };
}
