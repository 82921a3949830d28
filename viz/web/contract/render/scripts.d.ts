// Written by `python -m scripts.make_contract` from viz.render.scripts. Do not edit.

export interface LatticePiece {
  start: number;
  token: import("./tokens.js").TokenView;
  score: number;
  total: number;
  known: boolean;
}

export interface Outcome {
  kind: "hit" | "whole_word" | "byte_fallback" | "unknown" | "drop";
  token: import("./tokens.js").TokenView;
  tokens: import("./tokens.js").TokenView[];
}

export type Script = import("./merge_script.js").MergesScript | import("./merge_script.js").LookupsScript | WordPieceScript | UnigramScript;

export interface Try {
  kind: "hit" | "miss" | "unknown" | "too_long";
  start: number;
  end: number;
  token: import("./tokens.js").TokenView;
  shorter: import("./tokens.js").TokenView[];
}

export type TryKind = "hit" | "miss" | "unknown" | "too_long";

export interface UnigramScript {
  text: string;
  part: boolean;
  type: "unigram";
  first: number;
  characters: import("./tokens.js").TokenView[];
  choices: LatticePiece[][];
  result: Outcome[];
}

export interface WordPieceScript {
  text: string;
  part: boolean;
  type: "wordpiece";
  characters: import("./tokens.js").TokenView[];
  tries: Try[];
  length: number;
  maxLength: number;
  prefix: string;
}
