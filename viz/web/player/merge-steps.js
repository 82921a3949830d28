// The steps of a "symbols" script: BPE's merges, and the look-ups of word and character models.

import { count } from "../lib/dom.js";
import { LOOKUP_CAPTIONS, mergeCaption, whyNoMerge } from "./merge-captions.js";
import { mergeTree } from "./tree.js";
import { mergeWorksheet } from "./word-worksheets.js";
import { priorityText, say } from "./wording.js";

/** @returns {import("./word-scene.js").WordSteps} */
export function mergeSteps(script) {
  const { nodes, events, ranks } = script;
  const born = nodes.map(() => 0);
  const died = nodes.map(() => Infinity);
  for (const [index, { from, to }] of events.entries()) {
    for (const node of from) died[node] = index + 1;
    for (const node of to) born[node] = index + 1;
  }
  const order = nodes.map((_, node) => node).sort((a, b) => script.places[a] - script.places[b]);
  const captions = new Map(script.captions?.map(([first, , text]) => [first, text]));

  const alive = (step) => order.filter((node) => born[node] <= step && step < died[node]);

  function joint(left, right, next) {
    const rank = ranks[`${left},${right}`];
    if (rank === undefined) return {};
    const name = `Pair of ${script.scores ? "score" : "rank"} ${priorityText(script, rank)}`;
    return { rank, text: priorityText(script, rank), name, wins: next?.from[0] === left };
  }

  function symbols(step) {
    const next = events[step];
    const merging = ranks && (!next || next.kind === "merge");
    return alive(step).map((node, index, all) => ({
      token: nodes[node],
      active: Boolean(next?.from.includes(node)),
      fresh: born[node] === step && step > 0,
      waiting: !ranks && died[node] !== Infinity,
      caption: !nodes[node].text.isWellFormed() && captions.get(script.places[node]),
      joint: merging && index + 1 < all.length ? joint(node, all[index + 1], next) : null,
    }));
  }

  function ending() {
    const left = alive(events.length);
    const tokens = count(left.length, "token");
    if (script.part) return `Nothing is left to do in this part of the word: ${tokens}.`;
    if (!ranks) return `Every look-up is done: ${tokens}.`;
    if (left.length === 0) return "Nothing is left of the word.";
    if (left.length === 1)
      return ["Merging stops: the word is a single token, ", say(nodes[left[0]]), "."];
    return `Merging stops: none of the pairs that are left ${whyNoMerge(script)}. The word is ${tokens}.`;
  }

  function explain(step, { rivals }) {
    const next = events[step];
    if (!next) return ending();
    if (next.kind === "merge") return mergeCaption(script, next, rivals, step === 0);
    return LOOKUP_CAPTIONS[next.kind](
      nodes[next.from[0]],
      next.to.map((node) => nodes[node]),
    );
  }

  const steps = {
    ranks: events.map((event) => event.rank),
    symbols,
    explain,
    figure(step, { mode, asking }) {
      const focus = script.places[(events[step] ?? events.at(-1))?.from[0]] ?? 0;
      return ranks && mergeTree(script, { step, focus, mode, hint: !asking });
    },
  };
  if (!events.some((event) => event.kind === "merge")) return steps;
  return {
    ...steps,
    asks: (step) => events[step]?.kind === "merge",
    question: () => ({
      prompt: `Which pair merges next? Pick its ${script.scores ? "score" : "rank"}.`,
    }),
    worksheet: () => mergeWorksheet(script, (step) => alive(step).map((node) => nodes[node])),
  };
}
