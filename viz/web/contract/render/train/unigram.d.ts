// Written by `python -m scripts.make_contract` from viz.render.train.unigram. Do not edit.

export interface Cost {
  piece: number;
  cost: number;
  occurrences: number;
  goes: boolean;
  instead: number[];
}

export interface CountedPiece {
  piece: number;
  count: number;
}

export interface Path {
  pieces: number[];
  occurrences: number;
  loss: number;
}

export interface PruningView {
  size: number;
  loss: number;
  removed: number;
  tied: number;
  cheapest: number[];
  equallyRare: number;
  costs: Cost[];
  costsLeftOut: number;
  paths: Path[];
  pieces: CountedPiece[];
  piecesLeftOut: number;
  total: number;
}

export interface UnigramRun {
  model: "unigram";
  tokens: import("./tokens.js").TrainToken[];
  steps: PruningView[];
  distinctWords: number;
}
