// Written by `python -m scripts.make_contract` from viz.pages.chat.options. Do not edit.

export interface Options {
  tokenizer: string | null;
  chat: string;
  template: string | null;
  named: string | null;
  mask: boolean | null;
  marker: string;
  ids: string;
  file: string | null;
  max_length: number | null;
  row: number | null;
  edit: string;
  escapes: boolean;
  ids_open: boolean | null;
  page: number;
  word: string | null;
  step: number;
  show: string;
  predict: boolean;
  by_merges: boolean;
  present: boolean;
  code: boolean;
}
