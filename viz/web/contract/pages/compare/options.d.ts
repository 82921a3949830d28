// Written by `python -m scripts.make_contract` from viz.pages.compare.options. Do not edit.

export interface Options {
  tokenizers: string[] | null;
  tokenizer: string | null;
  view: string;
  text: string | null;
  at: number | null;
  page: number;
  show: string;
  step: number | null;
  predict: boolean;
  present: boolean;
  upload: string | null;
  upload_name: string;
  sample: boolean;
  columns: string[];
  group_column: string | null;
  header: boolean | null;
  measure: string | null;
  baseline: string | null;
  focus: string | null;
  group: string | null;
  before: string | null;
  after: string | null;
  cause: number;
  example: number;
  differences: boolean;
  token_page: number;
  change_page: number;
  chat: string | null;
  template: string | null;
  named: string | null;
  template_for: string | null;
}
