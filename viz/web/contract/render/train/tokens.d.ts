// Written by `python -m scripts.make_contract` from viz.render.train.tokens. Do not edit.

export interface Sentence {
  text: string;
  tokens: TrainToken[];
  words: [number, number, number][][];
}

export interface TrainToken {
  text: string;
  spelling: string;
  id: number | null;
  hue: number | null;
  markers?: string[];
  kind?: string;
}
