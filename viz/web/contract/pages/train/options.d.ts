// Written by `python -m scripts.make_contract` from viz.pages.train.options. Do not edit.

export interface Options {
  preset: string | null;
  corpus: string | null;
  counts: string | null;
  typed: string | null;
  file: string | null;
  file_name: string;
  form: string | null;
  model: string;
  from: string | null;
  merges: number | null;
  size: number | null;
  split: string | null;
  symbols: string | null;
  suffix: string | null;
  special: string[];
  text: string | null;
  view: string;
  keep: string | null;
  step: number;
  predict: boolean;
}
