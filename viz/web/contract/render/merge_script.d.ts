// Written by `python -m scripts.make_contract` from viz.render.merge_script. Do not edit.

export interface Event {
  kind: string;
  from: number[];
  to: number[];
  rank?: number;
}

export interface Played {
  text?: string;
  part?: boolean;
}

export interface SymbolsScript {
  text?: string;
  part?: boolean;
  type: "symbols";
  nodes: import("./tokens.js").TokenView[];
  places: number[];
  events: Event[];
  leaves?: number;
  ranks?: Record<string, number>;
  scores?: Record<number, number>;
  captions?: [number, number, string][];
}
