// A worksheet on one word, for each kind of model.

/** @import { MergesScript } from "../contract/render/merge_script.js" */
/** @import { Script, UnigramScript, WordPieceScript } from "../contract/render/scripts.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Choices, Piece, RankedPath } from "./paths.js" */
/** @import { Question, Worksheet } from "./worksheet.js" */

import { count, h } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { bestPath, choicesOf, hundredths, piecesOf, rankPaths } from "./paths.js";
import { symbolHistory } from "./symbol-history.js";
import { alphabetical, printed, priorityName, priorityText, scoreText } from "./wording.js";
import { worksheetTable } from "./worksheet.js";

const TABLE_ROWS = 8;
/** A key lists up to this many equally good cuts of a word. */
const MOST_CUTS = 12;
const SPACE_NOTE = "A dot (·) is a space.";

/**
 * What makes the worksheet on a word, if the word has anything to ask about.
 * @param {Script} script
 * @returns {(() => Worksheet) | undefined}
 */
export function worksheetOn(script) {
  if (script.part) return undefined;
  if (script.type === "unigram") return () => unigramWorksheet(script);
  if (script.type === "wordpiece" && script.tries.some(({ kind }) => kind === "hit"))
    return () => wordPieceWorksheet(script);
  if (script.type === "merges" && script.events.some(({ kind }) => kind === "merge"))
    return () => mergeWorksheet(script);
  return undefined;
}

/**
 * A long table as several short ones, which stand side by side.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
function inColumns(headings, rows) {
  const parts = Map.groupBy(rows, (_, index) => Math.floor(index / TABLE_ROWS));
  return [...parts.values()].map((part) => worksheetTable(headings, part));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => unknown} keyOf
 */
function distinct(items, keyOf) {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

function alternatives(/** @type {Child[]} */ answers) {
  return answers.map((answer, index) => [index > 0 && " or ", answer]);
}

/**
 * @param {MergesScript} script
 * @returns {Worksheet}
 */
function mergeWorksheet(script) {
  const symbolsAt = symbolHistory(script).tokensAt;
  const measure = priorityName(script);
  const merges = script.events.flatMap((event, step) =>
    event.kind === "merge" ? { ...event, step } : [],
  );
  const pairs = Object.entries(script.ranks).map(([key, rank]) => {
    const [left, right] = key.split(",").map((node) => script.nodes[Number(node)]);
    return { left, right, rank, text: left.text + right.text, key: `${left.id} ${right.id}` };
  });
  const listed = distinct(pairs, (pair) => pair.key).sort(alphabetical);
  const used = new Set(
    merges.map(({ from }) => from.map((node) => script.nodes[node].id).join(" ")),
  );
  const unused = listed.filter((pair) => !used.has(pair.key));
  const sayPair = (/** @type {(typeof pairs)[number]} */ { left, right }) => [
    printed(left),
    " + ",
    printed(right),
  ];
  const left = symbolsAt(merges[merges.length - 1].step + 1);

  /** @type {Question[]} */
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
      prompt: "How many symbols are left, and why does merging stop?",
      answer: `${count(left.length, "symbol")}. No two neighbours that are left are a pair in the table.`,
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

/**
 * @param {WordPieceScript} script
 * @returns {Worksheet}
 */
function wordPieceWorksheet(script) {
  const hits = script.tries.filter(({ kind }) => kind === "hit");
  const failed = script.tries.some(({ kind }) => kind === "unknown");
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

const score = (/** @type {number} */ value) => scoreText(value, 2);
const tokensOf = (/** @type {Piece[]} */ path) => printed(...path.map((piece) => piece.token));

/**
 * The first of some ranked paths, and those that tie with it.
 * @param {RankedPath[]} paths
 */
function leadingCuts(paths) {
  const tied = paths.filter((path) => path.total === paths[0].total);
  const cuts = tied.slice(0, MOST_CUTS).map((path) => tokensOf(piecesOf(path)));
  return alternatives(tied.length > MOST_CUTS ? [...cuts, "any other with that total"] : cuts);
}

/**
 * The key adds up the printed scores, as the student must, and gives every answer that ties.
 * @param {Choices} choices
 */
function unigramKey(choices) {
  const ranked = rankPaths(choices, MOST_CUTS + 2);
  const totalAt = (/** @type {number} */ end) => (end ? ranked[end - 1][0].total : 0);
  const rows = choices.map((pieces, index) => {
    const total = totalAt(index + 1);
    const winners = pieces.filter(
      (piece) => totalAt(piece.start) + hundredths(piece.score) === total,
    );
    const names = alternatives(winners.map((piece) => printed(piece.token)));
    return [index + 1, names, score(total / 100)];
  });

  const paths = ranked[ranked.length - 1];
  const [best, ...others] = paths;
  const taken = bestPath(choices, choices.length);
  const isTie = others[0]?.total === best.total;
  const isTaken = piecesOf(best).every((piece, index) => piece === taken[index]);
  const tokens = [
    leadingCuts(paths),
    (isTie || !isTaken) && h("p", {}, "The tokenizer takes ", tokensOf(taken), "."),
  ];
  /** @type {Child} */
  let second = "There is none.";
  if (isTie) second = "Any other of the cuts above: they score the same.";
  else if (others.length)
    second = [leadingCuts(others), ` scores ${score((best.total - others[0].total) / 100)} less.`];
  return { totals: inColumns(["characters", "last piece", "total"], rows), tokens, second };
}

/**
 * @param {UnigramScript} script
 * @returns {Worksheet}
 */
function unigramWorksheet(script) {
  const choices = choicesOf(script);
  const listed = distinct(choices.flat(), (piece) => piece.token.spelling);
  listed.sort((a, b) => alphabetical(a.token, b.token));
  const key = unigramKey(choices);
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
        answer: key.totals,
      },
      {
        prompt: "Read back from the end. What are the tokens?",
        answer: key.tokens,
      },
      {
        prompt: "What is the second-best way to cut the word, if there is one?",
        answer: key.second,
      },
    ],
  };
}
