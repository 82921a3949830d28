// Written by `python -m scripts.make_contract` from viz.pages.compare.compared. Do not edit.

export interface Listed {
  key: string;
  name: string;
}

export interface PairView {
  before: string;
  after: string;
}

export interface Shared {
  compared: Listed[];
  notes: string[];
  error: string | null;
}
