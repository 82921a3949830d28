// Written by `python -m scripts.make_contract` from viz.render.compare.corpus. Do not edit.

export interface LineView {
  number: number;
  tokens: number;
  lost: number;
  stripped: number;
  exact: boolean;
  parts: [string, boolean][];
}
