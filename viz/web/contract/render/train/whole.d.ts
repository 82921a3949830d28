// Written by `python -m scripts.make_contract` from viz.render.train.whole. Do not edit.

export type AnyRun = import("./merges.js").MergeRun | import("./unigram.js").UnigramRun;

export interface RunView {
  run: import("./merges.js").MergeRun | import("./unigram.js").UnigramRun;
  notes: string[];
  sentence: import("./tokens.js").Sentence | null;
  review: import("./review.js").Verdict | null;
  newTokens: import("./results.js").NewTokens | null;
  listings: import("../listings.js").Listings | null;
}

export interface StoredRun {
  title: string | null;
  view: RunView;
  step: number | null;
  predict: boolean;
  code: boolean;
}
