// Written by `python -m scripts.make_contract` from viz.render.compare.offline. Do not edit.

export interface Opening {
  at?: number | null;
  page?: number;
  show?: string;
  step?: number | null;
  predict?: boolean;
}

export interface SavedComparison {
  view: import("./text.js").TextView;
  words: import("./word.js").WordView[];
  playedCharacters: number;
  opening: Opening;
}
