// What the player says about a merge or a look-up.

/** @import { LookupEvent, LookupKind, MergeEvent, MergesScript } from "../contract/render/merge_script.js" */
/** @import { TokenView } from "../contract/render/tokens.js" */
/** @import { Child } from "../lib/dom.js" */

import { count, h, number } from "../lib/dom.js";
import { term } from "../lib/glossary.js";
import { priorityName, priorityText, say } from "./wording.js";

function subject(/** @type {TokenView} */ token) {
  const isByte = token.text.length === 1 && !token.text.isWellFormed();
  return [isByte && ["The ", term("byte"), " "], say(token)];
}

/** @type {Record<LookupKind, (sought: TokenView, became: TokenView[]) => Child>} */
const LOOKUP_CAPTIONS = {
  hit: (sought, [token]) => [say(sought), ` is in the vocabulary: it has id ${token.id}.`],
  whole_word: (sought, [token]) => [
    say(sought),
    ` is in the vocabulary whole, as id ${token.id}. This tokenizer looks a word up first, so it tries no merges.`,
  ],
  drop: (sought) => [
    subject(sought),
    " is not in the vocabulary, and there is no unknown token. It is ",
    h("strong", { class: "tt-bad" }, "dropped"),
    ".",
  ],
  unknown: (sought, [token]) => [
    subject(sought),
    " is not in the vocabulary, so it ",
    token
      ? ["becomes the ", term("unknown token"), ", ", say(token), "."]
      : "joins the unknown token before it.",
  ],
  byte_fallback: (sought, tokens) => [
    say(sought),
    " is not in the vocabulary, so it falls back to its UTF-8 ",
    term("byte", "bytes"),
    `: ${count(tokens.length, "token")}.`,
  ],
};

/**
 * @param {TokenView[]} nodes
 * @param {LookupEvent} event
 */
export function lookupCaption(nodes, { kind, from, to }) {
  const became = to.map((node) => nodes[node]);
  return LOOKUP_CAPTIONS[kind](nodes[from[0]], became);
}

/** Why no pair is left to merge, to follow "no pair". */
export function whyNoMerge(/** @type {MergesScript} */ script) {
  return script.scores ? "joins into a token of the vocabulary" : "is in the merge list";
}

/**
 * @param {MergesScript} script
 * @param {MergeEvent} event
 * @param {number[]} candidates the rank of every pair that could merge now, the winner's too
 * @param {boolean} isFirst
 */
export function mergeCaption(script, { from, rank }, candidates, isFirst) {
  const [left, right] = from.map((node) => say(script.nodes[node]));
  const measure = [term(priorityName(script)), ` ${priorityText(script, rank)}`];
  const best = script.scores ? "highest" : "lowest";
  const ties = candidates.filter((other) => other === rank).length;
  let reason = [
    "with ",
    measure,
    `, it is the only candidate. No other pair here ${whyNoMerge(script)}.`,
  ];
  if (ties > 1) {
    const shared = script.scores
      ? `${number(ties)} pairs have it`
      : `the pair occurs ${number(ties)} times`;
    reason = [measure, ` is the ${best}, and ${shared}, so the first one goes first.`];
  } else if (candidates.length > 1) {
    reason = [measure, ` is the ${best} of ${number(candidates.length)} candidates.`];
  }
  const rule =
    script.scores &&
    isFirst &&
    h(
      "span",
      { class: "tt-muted" },
      " This model has no list of merges: a pair has the score of the token that it would make.",
    );
  return [left, " + ", right, " merges next: ", reason, rule];
}
