// Written by `python -m scripts.make_contract` from viz.pages.train.actions. Do not edit.

export interface MergesFile {
  name: string;
  base64: string;
}
