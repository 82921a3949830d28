// Written by `python -m scripts.make_contract` from viz.render.compare.word. Do not edit.

export interface SideView {
  name: string;
  stages: Record<string, import("../tokens.js").TokenView[]>;
  script: import("../merge_script.js").MergesScript | import("../merge_script.js").LookupsScript | import("../scripts.js").WordPieceScript | import("../scripts.js").UnigramScript | null;
  note: string | null;
}

export interface WordView {
  span: [number, number];
  text: string;
  first: string | null;
  agreement: Record<string, number[]>;
  sides: SideView[];
}
