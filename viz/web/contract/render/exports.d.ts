// Written by `python -m scripts.make_contract` from viz.render.exports. Do not edit.

export interface StoredTrace {
  name: string;
  about: string;
  summary: import("./trace_view.js").TraceSummary;
  pages: string[];
  state: Record<string, unknown>;
}
