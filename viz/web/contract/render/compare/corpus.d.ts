// Written by `python -m scripts.make_contract` from viz.render.compare.corpus. Do not edit.

export interface LinePart {
  text: string;
  harmed: boolean;
}

export interface LineView {
  number: number;
  tokens: number;
  lost: number;
  stripped: number;
  exact: boolean;
  parts: LinePart[];
}

export interface MeasureView {
  name: string;
  title: string;
  meaning: string;
}

export interface MeasuredCell {
  tokenizer: string;
  group: string;
  values: (number | boolean | null)[];
}

export interface MeasuresTable {
  measures: MeasureView[];
  rows: MeasuredCell[];
}
