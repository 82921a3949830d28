// Written by `python -m scripts.make_contract` from viz.render.decoded_ids. Do not edit.

export interface DecodedIds {
  error?: string;
  text?: string;
  count?: number;
  missing?: string[];
  steps?: StepView[];
  stopped?: string;
  countAgain?: number;
  differences?: DifferenceView[];
}

export interface DifferenceView {
  start: number;
  end: number;
  given: import("./tokens.js").TokenView[];
  again: import("./tokens.js").TokenView[];
}

export interface StepView {
  token: import("./tokens.js").TokenView;
  outcome: "released" | "completed" | "incomplete" | "invalid" | "nothing" | "unknown";
  released: string;
  alone: string;
  held: number;
  pending: string;
  needed: number;
}
