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

export interface MergeRow {
  left: import("./tokens.js").TokenView;
  right: import("./tokens.js").TokenView;
  token: import("./tokens.js").TokenView;
  measure: number;
}

export interface Outline {
  tabs: string[];
  measure: "rank" | "score" | null;
  kinds: [string, string, number][];
  scripts: [string, number][];
  roles: import("./tokens.js").TokenView[];
  lengthFigure: import("./figures.js").Figure;
  scriptFigure: import("./figures.js").Figure;
}

export interface TokenRow {
  token: import("./tokens.js").TokenView;
  script: string;
  measure: number | null;
}

export interface Tree {
  script: import("./merge_script.js").MergesScript | import("./merge_script.js").LookupsScript | import("./scripts.js").WordPieceScript | import("./scripts.js").UnigramScript;
  builds: boolean;
}
