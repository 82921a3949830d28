// Written by `python -m scripts.make_contract` from viz.render.train.merges. Do not edit.

export type Bar = [left: number, right: number, occurrences: number, left_occurrences: number, right_occurrences: number];

export type Excerpt = [tokens: number[], occurrences: number, cut_before: boolean, cut_after: boolean];

export interface MergeRun {
  model: "bpe" | "wordpiece";
  ties: "first" | "greatest" | "lowest_ids" | null;
  tokens: import("./tokens.js").TrainToken[];
  startSize: number;
  bars: Bar[][];
  tied: number[];
  mostFrequent: Bar[];
  lengths: number[];
  words: Excerpt[];
  whole: boolean;
  distinctWords: number;
}
