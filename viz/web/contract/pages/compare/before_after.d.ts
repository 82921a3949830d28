// Written by `python -m scripts.make_contract` from viz.pages.compare.before_after. Do not edit.

export interface DiffPage {
  source: import("./source.js").SourceView;
  names: string[];
  pair: [string, string];
  related: boolean;
  error: string | null;
  result: import("../../render/compare/before_after.js").DiffView | null;
  example: ExampleView | null;
}

export interface ExampleView {
  cause: number;
  index: number;
  count: number;
  group: string;
  number: number;
  text: import("../../render/compare/text.js").TextView;
}
