// A worksheet on one word, for each kind of model.

import { count, h } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { bestPath, secondBestPath } from "./paths.js";
import { alphabetical, printed, priorityText, scoreText } from "./wording.js";
import { worksheetTable } from "./worksheet.js";

const TABLE_ROWS = 8;
const SPACE_NOTE = "A dot (·) is a space.";

/** A long table as several short ones, which stand side by side. */
function inColumns(headings, rows) {
  const parts = Map.groupBy(rows, (_, index) => Math.floor(index / TABLE_ROWS));
  return [...parts.values()].map((part) => worksheetTable(headings, part));
}

function distinct(items, keyOf) {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** `symbolsAt(step)` gives the word's symbols before each of the script's events. */
export function mergeWorksheet(script, symbolsAt) {
  const measure = script.scores ? "score" : "rank";
  const merges = script.events
    .map((event, step) => ({ ...event, step }))
    .filter((event) => event.kind === "merge");
  const pairs = Object.entries(script.ranks).map(([key, rank]) => {
    const [left, right] = key.split(",").map((node) => script.nodes[node]);
    return { left, right, rank, text: left.text + right.text, key: `${left.id} ${right.id}` };
  });
  const listed = distinct(pairs, (pair) => pair.key).sort(alphabetical);
  const used = new Set(
    merges.map(({ from }) => from.map((node) => script.nodes[node].id).join(" ")),
  );
  const unused = listed.filter((pair) => !used.has(pair.key));
  const sayPair = ({ left, right }) => [printed(left), " + ", printed(right)];
  const tokens = symbolsAt(script.events.length);

  /** @type {import("./worksheet.js").Worksheet["questions"]} */
  const questions = [
    {
      prompt: `Start from these symbols. For each merge, write its ${measure} and the symbols after it.`,
      given: printed(...symbolsAt(merges[0].step)),
      lines: merges.length + 1,
      answer: worksheetTable(
        [measure, "symbols"],
        merges.map(({ rank, step }) => [
          priorityText(script, rank),
          printed(...symbolsAt(step + 1)),
        ]),
      ),
    },
    {
      prompt: "How many tokens is the word, and why does merging stop?",
      answer: `${count(tokens.length, "token")}. No two neighbours that are left are a pair in the table.`,
    },
  ];
  if (unused.length) {
    questions.push({
      prompt: "Which pairs in the table never merge, and why?",
      answer: [
        unused.map((pair) => [sayPair(pair), "; "]),
        "one of the two symbols merges with its other neighbour first.",
      ],
    });
  }
  const best = script.scores ? "highest" : "lowest";
  return {
    title: `BPE: ${plain(script.text)}`,
    intro: [
      h(
        "p",
        {},
        `Of all the neighbouring pairs that are in the table, merge the one with the ${best} ${measure}. If there are several, take the first. Repeat until none is left. ${SPACE_NOTE}`,
      ),
      inColumns(
        ["pair", measure],
        listed.map((pair) => [sayPair(pair), priorityText(script, pair.rank)]),
      ),
    ],
    questions,
  };
}

export function wordPieceWorksheet(script, hits, failed) {
  const listed = distinct(
    hits.flatMap((hit) => [hit.token, ...hit.shorter]),
    (token) => token.id,
  );
  const taken = printed(...hits.map((hit) => hit.token));
  const stuck = " and then nothing fits, so the whole word is the unknown token.";
  return {
    title: `WordPiece: ${plain(script.text)}`,
    intro: [
      h(
        "p",
        {},
        `Take the longest piece of the vocabulary that fits at the start of the word, then do the same with the rest. After the start, a piece must begin with ${script.prefix}. If nothing fits, the whole word is unknown. Use these pieces:`,
      ),
      h("p", {}, printed(...listed.sort(alphabetical))),
    ],
    questions: [
      {
        prompt: "Cut the word into tokens.",
        given: printed(...script.characters),
        answer: [taken, failed && stuck],
      },
      {
        prompt: "Which other pieces fit at the start, and why is none of them taken?",
        answer: hits[0].shorter.length
          ? [printed(...hits[0].shorter), ": they are shorter."]
          : "None fits.",
      },
    ],
  };
}

/** @param {import("./paths.js").Piece[][]} choices */
export function unigramWorksheet(script, choices) {
  const score = (value) => scoreText(value, 2);
  const tokensOf = (path) => printed(...path.map((piece) => piece.token));
  const listed = distinct(choices.flat(), (piece) => piece.token.spelling);
  listed.sort((a, b) => alphabetical(a.token, b.token));
  const second = secondBestPath(choices);
  const { first } = script;
  return {
    title: `Unigram: ${plain(script.text)}`,
    intro: [
      h(
        "p",
        {},
        `A piece's score is the logarithm of its probability. A way to cut the word has the sum of its pieces' scores, and the highest sum wins. ${SPACE_NOTE}`,
      ),
      inColumns(
        ["piece", "score"],
        listed.map((piece) => [printed(piece.token), score(piece.score)]),
      ),
    ],
    questions: [
      {
        prompt:
          "For the first character, the first two, and so on, find the best total and its last piece. Build on the totals that you have.",
        given: printed(...script.characters),
        lines: Math.ceil(choices.length / 2),
        answer: [
          inColumns(
            ["characters", "last piece", "total"],
            choices.map(([best]) => [first + best.end, printed(best.token), score(best.total)]),
          ),
          h("p", {}, "Rounding may change a last digit."),
        ],
      },
      {
        prompt: "Read back from the end. What are the tokens?",
        answer: tokensOf(bestPath(choices, choices.length)),
      },
      {
        prompt: "What is the second-best way to cut the word, if there is one?",
        answer: second
          ? [tokensOf(second.path), ` scores ${score(second.behind)} less.`]
          : "There is none.",
      },
    ],
  };
}
