// Written by `python -m scripts.make_contract` from viz.render.checkup. Do not edit.

export interface CopyView {
  refusal?: string;
  diff?: string[];
  moreLines?: number;
  rows?: [number, number];
  after?: Record<string, import("./outcome.js").Outcome>;
  hasSettings?: boolean;
}

export interface ExampleView {
  text: string;
  pair: string | null;
  outcome: import("./outcome.js").Outcome;
}

export interface FindingView {
  rule: string;
  severity: string;
  title: string;
  message: string;
  place: string;
  fix: string;
  example: ExampleView | null;
  neverProduced: boolean;
  ofChat: boolean;
  search: string;
  unlisted: number;
  repair: string | null;
}
