// Written by `python -m scripts.make_contract` from viz.render.train.tokens. Do not edit.

export interface Sentence {
  text: string;
  tokens: TrainToken[];
  words: SentenceToken[][];
  refusal: string | null;
}

export interface SentenceToken {
  token: number;
  first: number;
  last: number;
}

export interface TrainToken {
  text: string;
  spelling?: string;
  bytes?: string;
  id?: number | null;
  kind?: "special" | "added" | "unknown" | "padding" | "untouched";
  markers?: string[];
  roles?: string[];
  inserted?: boolean;
  span?: [number, number];
  sequence?: number;
  tokens?: import("../tokens.js").TokenView[];
  broken?: boolean;
  hue: number | null;
}
