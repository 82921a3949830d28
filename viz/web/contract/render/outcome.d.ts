// Written by `python -m scripts.make_contract` from viz.render.outcome. Do not edit.

export interface LossView {
  text: string;
  kind: string;
  bytes: string;
  lacking: string[];
}

export interface Outcome {
  refusal?: string;
  tokens?: import("./tokens.js").TokenView[];
  moreTokens?: number;
  isPair?: boolean;
  decoded?: string | null;
  exact?: boolean;
  lost?: number;
  losses?: LossView[];
}
