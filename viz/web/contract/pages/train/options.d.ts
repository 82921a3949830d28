// Written by `python -m scripts.make_contract` from viz.pages.train.options. Do not edit.

export interface Options {
  preset: string | null;
  corpus: string | null;
  counts: string | null;
  typed: string | null;
  file: string | null;
  file_name: string;
  form: string | null;
  typed_form: string | null;
  columns: string[];
  group_column: string | null;
  header: boolean | null;
  only_group: string | null;
  model: string;
  from: string | null;
  merges: number | null;
  size: number | null;
  split: string | null;
  symbols: string | null;
  suffix: string | null;
  special: string[];
  ties: string | null;
  text: string | null;
  view: string;
  keep: string | null;
  check: string;
  step: number;
  review_step: number | null;
  predict: boolean;
  present: boolean;
  code: boolean;
  escapes: boolean;
}
