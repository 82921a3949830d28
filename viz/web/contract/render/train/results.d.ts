// Written by `python -m scripts.make_contract` from viz.render.train.results. Do not edit.

export interface NewTokenRow {
  token: import("./tokens.js").TrainToken;
  pieces: import("./tokens.js").TrainToken[];
  piecesLeftOut: number;
}

export interface NewTokens {
  base: string;
  oldRows: number;
  rows: number;
  listed: NewTokenRow[];
}

export interface Sizes {
  figure: import("../figures.js").Figure;
  findings: string[];
}
