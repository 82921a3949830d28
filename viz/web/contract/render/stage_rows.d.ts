// Written by `python -m scripts.make_contract` from viz.render.stage_rows. Do not edit.

export interface StageOutput {
  pieces?: import("./tokens.js").TokenView[];
  segments?: import("./segments.js").Segment[];
  tokens?: import("./tokens.js").TokenView[] | "final";
}

export interface StageView {
  pieces?: import("./tokens.js").TokenView[];
  segments?: import("./segments.js").Segment[];
  tokens?: import("./tokens.js").TokenView[] | "final";
  kind: string;
  title: string;
  name?: string | null;
  about: string;
  note: string;
  place?: string;
  settings?: string;
}
