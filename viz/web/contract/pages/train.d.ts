// Written by `python -m scripts.make_contract` from viz.pages.train. Do not edit.

export interface Course {
  label: string;
  rules: Rules;
}

export interface Limits {
  merges: number;
  corpusBytes: number;
  mergesBytes: number;
  command: string;
}

export interface ListedPreset {
  name: string;
  label: string;
  extends: boolean;
}

export interface Rules {
  split: string;
  symbols: string;
  suffix: string;
  special: string[];
  ties: string | null;
}

export interface Settings {
  split: string;
  symbols: string;
  suffix: string;
  special: string[];
  ties: string | null;
  preset: string | null;
  corpus: string | null;
  fileName: string | null;
  form: string | null;
  model: string;
  base: string;
  merges: number;
  size: number | null;
  sentence: string;
  keep: string;
  view: string;
}

export interface TrainView {
  presets: ListedPreset[];
  courses: Course[];
  limits: Limits;
  settings: Settings;
  warnings: string[];
  error?: string;
  reading?: import("../render/corpus_reading.js").CorpusReading;
  run?: import("../render/train/merges.js").MergeRun | import("../render/train/unigram.js").UnigramRun;
  notes?: string[];
  sentence?: import("../render/train/tokens.js").Sentence;
  review?: import("../render/train/review.js").Verdict;
  sizes?: import("../render/train/results.js").Sizes;
  newTokens?: import("../render/train/results.js").NewTokens;
}
