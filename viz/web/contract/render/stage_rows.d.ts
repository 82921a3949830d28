// Written by `python -m scripts.make_contract` from viz.render.stage_rows. Do not edit.

export interface StageView {
  kind?: string;
  title?: string;
  name?: string | null;
  about?: string;
  note?: string;
  place?: string;
  settings?: string;
  pieces?: import("./tokens.js").TokenView[];
  segments?: import("./segments.js").Segment[];
  tokens?: import("./tokens.js").TokenView[] | "final";
}
