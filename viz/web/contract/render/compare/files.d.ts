// Written by `python -m scripts.make_contract` from viz.render.compare.files. Do not edit.

export interface FilesSummary {
  names: string[];
  settings: SettingView[];
  notes: string[];
  shared: number[][];
  inAll: number;
  ownCounts: number[];
}

export interface IdsView {
  related: boolean;
  kept: number;
  moved: number;
  removed: number;
  added: number;
  page: number;
  pages: number;
  rows: MoveView[];
}

export interface MoveView {
  token: string;
  before: number | null;
  after: number | null;
  successor: string | null;
}

export interface OwnTokens {
  name: string;
  page: number;
  pages: number;
  tokens: import("../tokens.js").TokenView[];
}

export interface SettingView {
  stage: string;
  name: string;
  values: (string | null)[];
  differs: boolean;
}
