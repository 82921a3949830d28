// Acts out a "unigram" script: the best path through the lattice, one position at a time.

import { count, h, number, svg } from "../lib/dom.js";
import { direction, plain, quoted } from "../lib/text.js";
import { symbolText } from "./tree.js";

const [CELL, ROW, WINDOW] = [46, 23, 13];

const score = (value) => value.toFixed(2).replace("-", "−");

/** Step 0 shows the lattice, step k settles position k, and the last step reads the path back. */
export function unigramReel(script) {
  const { characters, result } = script;
  const choices = script.choices.map((candidates, index) =>
    candidates.map((each) => ({ ...each, end: index + 1 })),
  );
  const size = choices.length;

  /** The best pieces up to a position. */
  function pathTo(end) {
    const path = [];
    for (; end > 0; end = path.at(-1).start) path.push(choices[end - 1][0]);
    return path.reverse();
  }

  /** The second-best path leaves the best one at the piece that won most narrowly. */
  function runnerUp() {
    const best = pathTo(size);
    const margin = (piece) => piece.total - (choices[piece.end - 1][1]?.total ?? -Infinity);
    const fork = best.reduce((a, b) => (margin(b) < margin(a) ? b : a));
    const other = choices[fork.end - 1][1];
    const rest = best.filter((piece) => piece.end > fork.end);
    return (
      other && {
        path: [...pathTo(other.start), other, ...rest],
        behind: margin(fork),
        at: fork.end,
      }
    );
  }

  function symbols(step) {
    if (step > size) return result.flatMap(({ tokens }) => tokens.map((token) => ({ token })));
    return [
      ...pathTo(step).map(({ token, end }) => ({ token, active: end === step })),
      ...characters.slice(step).map((token) => ({ token, waiting: true })),
    ];
  }

  function explainChoice([winner, second]) {
    const piece = winner.known
      ? quoted(winner.token.text)
      : [quoted(winner.token.text), " as an unknown"];
    const lead = [
      `The best path to character ${number(script.first + winner.end)} ends in `,
      piece,
      `, with a total of ${score(winner.total)}. `,
    ];
    if (!second) return [lead, "No other piece ends here."];
    if (second.total === winner.total)
      return [
        lead,
        "It ties with ",
        quoted(second.token.text),
        ", and a tie goes to the longer piece.",
      ];
    return [
      lead,
      "The runner-up ends in ",
      quoted(second.token.text),
      `, with ${score(second.total)}.`,
    ];
  }

  function explainResult() {
    const other = size > 0 && runnerUp();
    const near = other && other.path.filter((piece) => Math.abs(piece.end - other.at) <= WINDOW);
    const special = result.find(({ kind }) => kind !== "hit");
    return [
      `Reading back from the end gives the best path: ${count(symbols(size + 1).length, "token")}. `,
      other
        ? [
            "The runner-up, ",
            near.map((piece) => [quoted(piece.token.text), " "]),
            other.behind
              ? `scores ${score(other.behind)} less. `
              : "ties with it, but loses to the longer piece. ",
          ]
        : "There is no other. ",
      special && [
        quoted(special.token.text),
        special.kind === "unknown"
          ? " is not in the vocabulary, so it is unknown."
          : " is not in the vocabulary, so it falls back to bytes.",
      ],
    ];
  }

  function explain(step) {
    if (step === 0) {
      const listed = choices.flat().filter((piece) => piece.known).length;
      const unknown = choices.flat().length - listed;
      return [
        `The lattice holds the ${count(listed, "listed piece")} found in ${script.part ? "this part of " : ""}the word`,
        unknown > 0 && `, and ${count(unknown, "unknown character")}`,
        ". Each has a score, a log-probability, and the path with the highest total wins.",
      ];
    }
    return step > size ? explainResult() : explainChoice(choices[step - 1]);
  }

  /** Each piece is a bar under the characters that it covers. */
  function figure(step) {
    const at = Math.min(step, size);
    const last = Math.min(size, Math.max(WINDOW, at + 2));
    const first = Math.max(0, last - WINDOW);
    const best = new Set(pathTo(at));
    const pieces = choices
      .slice(first, last)
      .flat()
      .sort((a, b) => b.start - b.end - (a.start - a.end) || a.start - b.start);
    const rows = []; // for each row, the characters that are taken
    const x = (position) => (Math.max(position, first) - first) * CELL;
    const flip = (position) => (direction(script.text) === "rtl" ? x(last) - position : position);
    const bars = pieces.reverse().map((piece) => {
      const covered = Array.from(
        { length: piece.end - piece.start },
        (_, index) => piece.start + index,
      );
      let row = rows.findIndex((taken) => !covered.some((position) => taken.has(position)));
      if (row < 0) row = rows.push(new Set()) - 1;
      for (const position of covered) rows[row].add(position);
      const [width, y] = [x(piece.end) - x(piece.start) - 2, (row + 1) * ROW + 4];
      const left = flip(x(piece.start) + 1 + width / 2) - width / 2;
      const look = best.has(piece)
        ? "tt-best"
        : piece.end === step
          ? "tt-rival"
          : piece.end < step
            ? "tt-past"
            : "";
      const name = width > CELL ? `${symbolText(piece.token)} ` : "";
      return svg(
        "g",
        { class: look },
        svg("title", {}, `${plain(piece.token.text)}: ${score(piece.score)}`),
        svg("rect", { x: left, y, width, height: ROW - 3, rx: 5 }),
        svg(
          "text",
          { x: left + width / 2, y: y + ROW / 2 - 1 },
          svg("tspan", {}, name),
          piece.known
            ? piece.score.toFixed(1).replace("-", "−")
            : `?${Math.round(piece.score)}`.replace("-", "−"),
        ),
      );
    });
    const heads = characters
      .slice(first, last)
      .map((token, index) =>
        svg(
          "text",
          { class: "tt-head", x: flip((index + 0.5) * CELL), y: ROW / 2 },
          symbolText(token),
        ),
      );
    const [width, height] = [x(last), (rows.length + 1) * ROW + 4];
    const frame = { viewBox: `0 0 ${width} ${height}`, width, height };
    return h(
      "div",
      {},
      svg(
        "svg",
        {
          class: "tt-lattice",
          role: "img",
          "aria-label": `Lattice of ${plain(script.text)}`,
          ...frame,
        },
        heads,
        bars,
      ),
    );
  }

  return { length: size + 1, symbols, explain, figure };
}
