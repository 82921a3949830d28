// Written by `python -m scripts.make_contract` from viz.render.outcome. Do not edit.

export type Fate = "dropped" | "unknown" | "truncated" | "left out";

export interface LossView {
  text: string;
  kind: "dropped" | "unknown" | "truncated" | "left out";
  bytes: string;
  lacking: string[];
}

export type Outcome = Tokenized | Refusal;

export interface Refusal {
  refusal: string;
}

export interface Tokenized {
  tokens: import("./tokens.js").TokenView[];
  moreTokens: number;
  isPair: boolean;
  decoded: string | null;
  exact: boolean;
  lost: number;
  losses: LossView[];
}
