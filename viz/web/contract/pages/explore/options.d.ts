// Written by `python -m scripts.make_contract` from viz.pages.explore.options. Do not edit.

export interface Options {
  tokenizer: string | null;
  text: string | null;
  pair: string | null;
  special: boolean;
  merges: number | null;
  without: string[];
  what_if: boolean | null;
  ids: string;
  ids_open: boolean | null;
  word: string | null;
  page: number;
  step: number;
  show: string;
  predict: boolean;
  present: boolean;
  code: boolean;
  by_merges: boolean;
  escapes: boolean;
}
