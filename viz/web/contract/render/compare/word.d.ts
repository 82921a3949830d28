// Written by `python -m scripts.make_contract` from viz.render.compare.word. Do not edit.

export interface SideView {
  name: string;
  script: import("../merge_script.js").MergesScript | import("../merge_script.js").LookupsScript | import("../scripts.js").WordPieceScript | import("../scripts.js").UnigramScript | null;
  note: string | null;
}

export interface StageCell {
  pieces: import("../tokens.js").TokenView[];
  outcome: number;
}

export interface StageColumn {
  kind: string;
  title: string;
  cells: StageCell[];
}

export interface WordView {
  span: [number, number];
  text: string;
  first: string | null;
  sameCuts: boolean;
  sameIds: boolean;
  stages: StageColumn[];
  sides: SideView[];
}
