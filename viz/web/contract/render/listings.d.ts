// Written by `python -m scripts.make_contract` from viz.render.listings. Do not edit.

export interface CodeLine {
  text: string;
  inDocstring: boolean;
  mark?: "start" | "count" | "choose" | "merge" | "hit" | "miss" | "unknown" | "done";
}

export interface Listings {
  train_bpe: CodeLine[];
  encode_bpe: CodeLine[];
  encode_wordpiece: CodeLine[];
  encode_unigram: CodeLine[];
}

export type Mark = "start" | "count" | "choose" | "merge" | "hit" | "miss" | "unknown" | "done";
