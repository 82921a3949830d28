// Written by `python -m scripts.make_contract` from viz.pages.train. Do not edit.

export interface Limits {
  merges: number;
  bytes: number;
  command: string;
}

export interface Settings {
  preset: string | null;
  corpus: string | null;
  fileName: string | null;
  form: string;
  model: string;
  base: string;
  merges: number;
  size: number | null;
  split: string;
  symbols: string;
  suffix: string;
  special: string[];
  sentence: string;
  keep: string;
  view: string;
}

export interface TrainView {
  presets?: [string, string, boolean][];
  limits?: Limits;
  settings?: Settings;
  warnings?: string[];
  error?: string;
  run?: import("../render/train/merges.js").MergeRun | import("../render/train/unigram.js").UnigramRun;
  notes?: string[];
  sentence?: import("../render/train/tokens.js").Sentence | string;
  sizes?: import("../render/train/results.js").Sizes;
  newTokens?: import("../render/train/results.js").NewTokens;
}
