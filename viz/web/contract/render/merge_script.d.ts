// Written by `python -m scripts.make_contract` from viz.render.merge_script. Do not edit.

export interface LookupEvent {
  kind: "hit" | "whole_word" | "byte_fallback" | "unknown" | "drop";
  from: number[];
  to: number[];
}

export type LookupKind = "hit" | "whole_word" | "byte_fallback" | "unknown" | "drop";

export interface LookupsScript {
  text: string;
  part: boolean;
  type: "lookups";
  nodes: import("./tokens.js").TokenView[];
  places: number[];
  events: LookupEvent[];
  byMerges?: MergesScript;
}

export interface MergeEvent {
  kind: "merge";
  from: number[];
  to: number[];
  rank: number;
}

export interface MergesScript {
  text: string;
  part: boolean;
  type: "merges";
  nodes: import("./tokens.js").TokenView[];
  places: number[];
  events: (MergeEvent | LookupEvent)[];
  leaves: number;
  ranks: Record<string, number>;
  scores?: Record<number, number>;
  splitCharacters: SplitCharacter[];
  takenWhole?: import("./tokens.js").TokenView;
}

export interface ScriptHeading {
  text: string;
  part: boolean;
}

export interface SplitCharacter {
  text: string;
  first: number;
  size: number;
}
