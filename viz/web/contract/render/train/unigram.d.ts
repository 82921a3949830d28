// Written by `python -m scripts.make_contract` from viz.render.train.unigram. Do not edit.

export type Cost = [piece: number, cost: number, goes: boolean, instead: number[]];

export type Path = [pieces: number[], occurrences: number, loss: number];

export interface PruningView {
  size: number;
  loss: number;
  removed: number;
  tied: number;
  costs: Cost[];
  costsLeftOut: number;
  paths: Path[];
  pieces: [number, number][];
  piecesLeftOut: number;
  total: number;
}

export interface UnigramRun {
  model: string;
  tokens: import("./tokens.js").TrainToken[];
  steps: PruningView[];
  distinctWords: number;
}
