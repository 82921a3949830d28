// Written by `python -m scripts.make_contract` from viz.render.compare.text. Do not edit.

export interface Cell {
  length: number;
  tokens: import("../tokens.js").TokenView[];
  dropped: boolean;
}

export interface TextView {
  text: string;
  isLong: boolean;
  refusals: string[];
  totals: Total[];
  rows: TokenRow[];
  disputed: number[];
  disagreements: number[];
  firstWord: import("./word.js").WordView | null;
}

export interface TokenRow {
  shortName: string;
  shortestName: string;
  distinct: Cell[];
  order: number[];
  gaps: number[];
}

export interface Total {
  name: string;
  about: string;
  tokens: number;
  inserted: number;
  characters: number;
  lost: number;
  stripped: number;
  flagged: boolean;
  exact: boolean;
  best: boolean;
}
