// Acts out a "symbols" script: BPE's merges, and the look-ups of WordLevel and character models.

import { count, h, number } from "../lib/dom.js";
import { quoted } from "../lib/text.js";
import { mergeTree } from "./tree.js";

const say = (token) => quoted(token.markers ? token.markers.join(token.text) : token.text);
const isByte = (token) => token.text.length === 1 && !token.text.isWellFormed();
const subject = (token) => [isByte(token) && "The byte ", say(token)];

const LOOKUPS = {
  hit: (sought, [token]) => [say(sought), ` is in the vocabulary: it has id ${token.id}.`],
  whole_word: (sought, [token]) => [
    say(sought),
    ` is in the vocabulary whole, as id ${token.id}. The file sets ignore_merges, so no merge is tried.`,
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
    token ? ["becomes the unknown token, ", say(token), "."] : "joins the unknown token before it.",
  ],
  byte_fallback: (sought, tokens) => [
    say(sought),
    ` is not in the vocabulary, so it falls back to its UTF-8 bytes: ${count(tokens.length, "token")}.`,
  ],
};

/** See `word-scene.js` for what a reel has. */
export function symbolsReel(script) {
  const { nodes, events, ranks } = script;
  const born = nodes.map(() => 0);
  const died = nodes.map(() => Infinity);
  events.forEach(({ from, to }, index) => {
    for (const node of from) died[node] = index + 1;
    for (const node of to) born[node] = index + 1;
  });
  const order = nodes.map((_, node) => node).sort((a, b) => script.places[a] - script.places[b]);
  const captions = new Map(script.captions?.map(([first, , text]) => [first, text]));

  const alive = (step) => order.filter((node) => born[node] <= step && step < died[node]);
  const rankOf = (left, right) => ranks[`${left},${right}`] ?? null;

  function symbols(step) {
    const next = events[step];
    const merging = ranks && (!next || next.kind === "merge");
    return alive(step).map((node, index, all) => ({
      token: nodes[node],
      active: Boolean(next?.from.includes(node)),
      fresh: born[node] === step && step > 0,
      waiting: !ranks && died[node] !== Infinity,
      caption: !nodes[node].text.isWellFormed() && captions.get(script.places[node]),
      // The joint to the next symbol: its rank, null for no merge, or undefined for no joint.
      rank: merging && index + 1 < all.length ? rankOf(node, all[index + 1]) : undefined,
      wins: next?.kind === "merge" && next.from[0] === node,
    }));
  }

  function explain(step, rivals) {
    const next = events[step];
    const now = alive(step);
    if (!next && script.part)
      return `Nothing is left to do in this part of the word: ${count(now.length, "token")}.`;
    if (!next && !ranks) return `Every look-up is done: ${count(now.length, "token")}.`;
    if (!next && now.length === 0) return "Nothing is left of the word.";
    if (!next && now.length === 1)
      return ["Merging stops: the word is a single token, ", say(nodes[now[0]]), "."];
    if (!next)
      return `Merging stops: none of the pairs that are left is in the merge list. The word is ${count(now.length, "token")}.`;

    const [first, second] = next.from.map((node) => nodes[node]);
    if (next.kind !== "merge")
      return LOOKUPS[next.kind](
        first,
        next.to.map((node) => nodes[node]),
      );
    const ties = rivals.filter((rank) => rank === next.rank).length;
    const rank = `rank ${number(next.rank)}`;
    const reason =
      ties > 1
        ? `${rank} is the lowest, and the pair occurs ${number(ties)} times, so the leftmost goes first.`
        : rivals.length > 1
          ? `${rank} is the lowest of ${number(rivals.length)} candidates.`
          : `with ${rank}, it is the only candidate. No other pair here is in the merge list.`;
    return [say(first), " + ", say(second), " merges next: ", reason];
  }

  return {
    length: events.length,
    symbols,
    explain,
    rankAt: (step) => events[step]?.rank,
    figure(step, options) {
      const focus = script.places[(events[step] ?? events.at(-1))?.from[0]] ?? 0;
      return ranks && mergeTree(script, { step, focus, ...options });
    },
  };
}
