// Written by `python -m scripts.make_contract` from viz.pages.compare.corpus. Do not edit.

export interface CorpusPage {
  source: import("./source.js").SourceView;
  refusals: string[];
  unfinished: string[];
  results: ResultsView | null;
}

export interface LinePlace {
  tokenizer: string;
  group: string;
  index: number;
}

export interface ResultsView {
  tokenizers: string[];
  groups: string[];
  baseline: string;
  reference: string | null;
  selected: [string, string];
  warnings: string[];
  heatMap: import("../../render/figures.js").Figure | null;
  scatter: import("../../render/figures.js").Figure | null;
  spread: import("../../render/figures.js").Figure | null;
  lines: import("../../render/compare/corpus.js").LineView[];
  measures: Record<string, [string, string]>;
  rows: unknown[][];
}
