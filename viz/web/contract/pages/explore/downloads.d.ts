// Written by `python -m scripts.make_contract` from viz.pages.explore.downloads. Do not edit.

export interface Export {
  format: string;
}
