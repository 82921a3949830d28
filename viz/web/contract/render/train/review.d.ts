// Written by `python -m scripts.make_contract` from viz.render.train.review. Do not edit.

export interface Mistake {
  sentence: string;
  fix: string;
  example: SmallCorpus | null;
}

export interface PairInWords {
  tokens: import("./tokens.js").TrainToken[];
  occurrences: number;
  words: WordWithPair[];
  elsewhere: number;
}

export interface SmallCorpus {
  corpus: string;
  result: string;
}

export interface Verdict {
  checked: number;
  verdict: string;
  diagnosis: string;
  wrong: WrongMerge | null;
  mistakes: Mistake[];
}

export interface WordWithPair {
  symbols: import("./tokens.js").TrainToken[];
  pairAt: number[];
  occurrences: number;
  cutBefore: boolean;
  cutAfter: boolean;
}

export interface WrongMerge {
  step: number;
  theirs: PairInWords;
  expected: PairInWords | null;
}
