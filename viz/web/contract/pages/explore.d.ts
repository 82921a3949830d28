// Written by `python -m scripts.make_contract` from viz.pages.explore. Do not edit.

export interface ExploreView {
  summary?: import("../render/trace_view.js").TraceSummary;
  page?: import("../render/trace_view.js").TracePage;
  promptEnd?: string | null;
  curve?: [number, number][];
  examples?: Record<string, string>;
  isBundled?: boolean;
  whatIf?: WhatIf;
  decodedIds?: import("../render/decoded_ids.js").Decoding | import("../render/decoded_ids.js").Refusal;
  error?: string;
}

export interface StageSwitch {
  path: string;
  label: string;
  used: boolean;
}

export interface Traced {
  summary?: import("../render/trace_view.js").TraceSummary;
  page?: import("../render/trace_view.js").TracePage;
  promptEnd?: string | null;
  curve?: [number, number][];
}

export interface WhatIf {
  open: boolean;
  changes: string[];
  merges: number | null;
  mergeCount: number;
  stages: StageSwitch[];
}
