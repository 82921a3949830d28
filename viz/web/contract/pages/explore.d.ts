// Written by `python -m scripts.make_contract` from viz.pages.explore. Do not edit.

export interface CurvePoint {
  merges: number;
  tokens: number;
}

export interface ExploreView {
  trace?: import("../render/trace_view.js").TraceData;
  promptEnd?: PromptEndView | null;
  curve?: CurvePoint[];
  checkedIds?: import("../render/decoded_ids.js").Comparison | import("../render/decoded_ids.js").Refusal;
  examples: Record<string, string>;
  realModels: Record<string, string>;
  whatIf: WhatIf;
  decodedIds?: import("../render/decoded_ids.js").Decoding | import("../render/decoded_ids.js").Refusal;
  error?: string;
}

export interface PromptEndView {
  kind: "space" | "prefix";
  message: string;
}

export interface StageSwitch {
  path: string;
  label: string;
  used: boolean;
}

export interface Traced {
  trace?: import("../render/trace_view.js").TraceData;
  promptEnd?: PromptEndView | null;
  curve?: CurvePoint[];
  checkedIds?: import("../render/decoded_ids.js").Comparison | import("../render/decoded_ids.js").Refusal;
}

export interface WantedPage {
  number: number;
}

export interface WhatIf {
  open: boolean;
  changes: string[];
  merges: number | null;
  mergeCount: number;
  stages: StageSwitch[];
}
