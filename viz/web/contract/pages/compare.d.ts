// Written by `python -m scripts.make_contract` from viz.pages.compare. Do not edit.

export interface CompareView {
  kind: string;
  notes: string[];
  content: unknown;
}
