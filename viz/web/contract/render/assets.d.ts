// Written by `python -m scripts.make_contract` from viz.render.assets. Do not edit.

export interface Code {
  modules: string[];
  css: string;
}
