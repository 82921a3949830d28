// Written by `python -m scripts.make_contract` from viz.render.embedded. Do not edit.

export type Part = "tokens" | "stages" | "player";

export interface PlayedWord {
  script: import("./merge_script.js").MergesScript | import("./merge_script.js").LookupsScript | import("./scripts.js").WordPieceScript | import("./scripts.js").UnigramScript;
  span: [number, number];
  sequence: number;
}

export interface PlayedWords {
  words: PlayedWord[];
  step: number;
}
