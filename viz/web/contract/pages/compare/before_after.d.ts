// Written by `python -m scripts.make_contract` from viz.pages.compare.before_after. Do not edit.

export interface DiffPage {
  compared: import("./compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "diff";
  source: import("./source.js").SourceView;
  pair: import("./compared.js").PairView;
  related: boolean;
  diff: import("../../render/compare/before_after.js").DiffView | null;
  example: ExampleView | null;
}

export interface ExampleView {
  cause: number;
  index: number;
  count: number;
  group: string;
  number: number;
  cuts: import("../../render/compare/text.js").TextView | null;
  outcomes: import("../../render/compare/before_after.js").OutcomesView | null;
}
