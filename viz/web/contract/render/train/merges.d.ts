// Written by `python -m scripts.make_contract` from viz.render.train.merges. Do not edit.

export type Excerpt = [tokens: number[], occurrences: number, cut_before: boolean, cut_after: boolean];

export interface MergeRun {
  model: string;
  tokens: import("./tokens.js").TrainToken[];
  startSize: number;
  bars: number[][][];
  tied: number[];
  mostFrequent: number[][];
  lengths: number[];
  words: Excerpt[];
  whole: boolean;
  distinctWords: number;
}
