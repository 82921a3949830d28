// Written by `python -m scripts.make_contract` from viz.render.decoded_ids. Do not edit.

export type CheckedIds = Comparison | Refusal;

export interface Comparison {
  withText: boolean;
  given: number;
  expected: number;
  places: number;
  differences: DifferenceView[];
  labels: Labels | null;
}

export type DecodedIds = Decoding | Refusal;

export interface Decoding {
  text: string;
  count: number;
  missing: string[];
  steps: StepView[];
  stopped?: string;
}

export interface DifferenceView {
  cause: "extra_special" | "missing_special" | "split_special" | "other_text" | "truncated" | "padding" | "longest_match" | "unmerged" | "other_cuts";
  message: string;
  start: number;
  end: number;
  span: [number, number];
  sequence: number;
  step: number | null;
  expected: import("./tokens.js").TokenView[];
  got: import("./tokens.js").TokenView[];
}

export interface LabelStretch {
  text: string;
  trained: boolean;
  differs: boolean;
}

export interface Labels {
  message: string;
  agree: boolean;
  stretches: LabelStretch[];
}

export interface Refusal {
  error: string;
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
