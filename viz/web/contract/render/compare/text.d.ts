// Written by `python -m scripts.make_contract` from viz.render.compare.text. Do not edit.

export interface Cell {
  span: [number, number];
  tokens: import("../tokens.js").TokenView[];
  dropped: boolean;
  disputed: boolean;
}

export interface TextView {
  refusals: string[];
  totals: Total[];
  page: number;
  pages: number;
  start: number;
  excerpt: string;
  rows: Cell[][];
  word: import("./word.js").WordView | null;
}

export interface Total {
  name: string;
  about: string;
  tokens: number;
  characters: number;
  lost: number;
  stripped: number;
  flagged: boolean;
  exact: boolean;
  best: boolean;
}
