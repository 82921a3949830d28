// Written by `python -m scripts.make_contract` from viz.render.trace_view. Do not edit.

export interface CauseView {
  stage: string;
  reason: string;
  count: number;
  examples: import("./segments.js").Segment[];
}

export interface PageStart {
  sequence: number;
  position: number;
}

export interface TraceData {
  summary: TraceSummary;
  page: TracePage | null;
  running: import("./running_text.js").RunningText | null;
  pageStarts: PageStart[];
}

export interface TracePage {
  words: import("./page_words.js").WordView[];
  scripts: (import("./merge_script.js").MergesScript | import("./merge_script.js").LookupsScript | import("./scripts.js").WordPieceScript | import("./scripts.js").UnigramScript | null)[];
  opening: number | "all";
  number: number;
  tokens: import("./tokens.js").TokenView[];
  source: import("./segments.js").Segment[];
  stages: import("./stage_rows.js").StageView[];
  decoded: import("./segments.js").Segment[] | null;
  differences: number;
  causes: CauseView[];
}

export interface TraceSummary {
  characters: number;
  ids: number[];
  lost: number;
  roundTrip: "exact" | "hidden" | "differs";
  spellingNote: string;
  modified: string | null;
}
