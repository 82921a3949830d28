// Written by `python -m scripts.make_contract` from viz.pages.compare.extending. Do not edit.

export interface Extending {
  groups: string[];
  corpus: string;
  sentence: string;
  keep: string;
  note: string | null;
}
