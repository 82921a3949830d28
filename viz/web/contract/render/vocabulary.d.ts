// Written by `python -m scripts.make_contract` from viz.render.vocabulary. Do not edit.

export interface ByteCellView {
  byte: number;
  letter: string;
  id: number | null;
  inUtf8: boolean;
}

export interface Card {
  token: import("./tokens.js").TokenView;
  script: string;
  measure: number | null;
  kinds: string[];
  stops: boolean;
  tree: Tree | null;
  relatives: import("./tokens.js").TokenView[];
  relativeCount: number;
  example: string | null;
  exampleGivesToken: boolean;
}

export interface Filter {
  value: string;
  name: string;
  tokens: number;
}

export type Measure = "rank" | "score";

export interface MergeRow {
  left: import("./tokens.js").TokenView;
  right: import("./tokens.js").TokenView;
  token: import("./tokens.js").TokenView;
  measure: number;
}

export interface Outline {
  tabs: ("tokens" | "merges" | "bytes")[];
  measure: "rank" | "score" | null;
  kinds: Filter[];
  scripts: Filter[];
  roles: import("./tokens.js").TokenView[];
  lengthFigure: import("./figures.js").Figure;
  scriptFigure: import("./figures.js").Figure;
}

export type Tab = "tokens" | "merges" | "bytes";

export interface TokenRow {
  token: import("./tokens.js").TokenView;
  script: string;
  measure: number | null;
}

export interface Tree {
  script: import("./merge_script.js").MergesScript;
  builds: boolean;
}
