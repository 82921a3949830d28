// Written by `python -m scripts.make_contract` from viz.pages.compare.corpus. Do not edit.

export interface CellPlace {
  tokenizer: string;
  group: string;
}

export interface CorpusPage {
  compared: import("./compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "corpus";
  source: import("./source.js").SourceView;
  sampleNote: string;
  refusals: string[];
  unfinished: string[];
  results: ResultsView | null;
}

export interface LinePlace {
  tokenizer: string;
  group: string;
  index: number;
}

export interface OnShow {
  tokenizers: string[];
}

export interface ResultsView {
  tokenizers: string[];
  groups: string[];
  baseline: string;
  reference: string | null;
  selected: CellPlace;
  warnings: string[];
  heatMap: import("../../render/figures.js").Figure;
  heatMapWidth: number;
  spread: import("../../render/figures.js").Figure | null;
  lines: import("../../render/compare/corpus.js").LineView[];
  table: import("../../render/compare/corpus.js").MeasuresTable;
}
