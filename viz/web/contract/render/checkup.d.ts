// Written by `python -m scripts.make_contract` from viz.render.checkup. Do not edit.

export interface CopyView {
  diff: string[];
  moreLines: number;
  rowsBefore: number;
  rowsAfter: number;
  after: Record<string, import("./outcome.js").Tokenized | import("./outcome.js").Refusal>;
  hasSettings: boolean;
}

export interface ExampleView {
  text: string;
  pair: string | null;
  outcome: import("./outcome.js").Tokenized | import("./outcome.js").Refusal;
}

export interface FindingView {
  rule: string;
  severity: "error" | "warning" | "note";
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

export interface PlainFinding {
  rule: string;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  place: string;
  fix: string;
}

export interface StoredFinding {
  rule: string;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  place: string;
  fix: string;
  example: string | null;
}
