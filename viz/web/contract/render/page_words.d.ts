// Written by `python -m scripts.make_contract` from viz.render.page_words. Do not edit.

export interface PageWords {
  words: WordView[];
  scripts: (import("./merge_script.js").MergesScript | import("./merge_script.js").LookupsScript | import("./scripts.js").WordPieceScript | import("./scripts.js").UnigramScript | null)[];
  opening: number | "all";
}

export interface WordView {
  span: [number, number];
  sequence: number;
  script: number;
}
