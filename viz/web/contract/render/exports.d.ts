// Written by `python -m scripts.make_contract` from viz.render.exports. Do not edit.

export interface StoredTrace {
  name: string;
  about: string;
  trace: string;
  pages: string[];
  state: TraceState;
}

export interface TraceState {
  page?: number;
  word?: string | null;
  step?: number;
  show?: string;
  predict?: boolean;
  by_merges?: boolean;
}
