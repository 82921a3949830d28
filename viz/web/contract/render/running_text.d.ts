// Written by `python -m scripts.make_contract` from viz.render.running_text. Do not edit.

export interface LostText {
  span: [number, number];
  sequence: number;
  kind: string;
}

export interface OrdinaryTokens {
  ids: number[];
  texts: string[];
  spellings: string[];
}

export interface RunningText {
  texts: string[];
  runs: TokenRun[];
  lost: LostText[];
}

export interface TokenRun {
  sequence: number | null;
  count: number;
  advances: number[];
  lengths: number[];
  ordinary: OrdinaryTokens;
  others: import("./tokens.js").TokenView[];
}
