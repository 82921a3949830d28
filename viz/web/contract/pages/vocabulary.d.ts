// Written by `python -m scripts.make_contract` from viz.pages.vocabulary. Do not edit.

export interface Listing {
  tab: string;
  tokens?: import("../render/vocabulary.js").TokenRow[];
  merges?: import("../render/vocabulary.js").MergeRow[];
  bytes?: import("../render/vocabulary.js").ByteCellView[];
  total: number;
  page: number;
  pageSize: number;
  note: string;
}

export interface Options {
  tokenizer: string | null;
  view: string;
  search: string;
  by: string;
  kind: string;
  script: string;
  page: number;
  id: number | null;
}

export interface VocabularyView {
  outline?: import("../render/vocabulary.js").Outline;
  listing?: Listing;
  problem?: string;
  card?: import("../render/vocabulary.js").Card;
}
