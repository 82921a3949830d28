// Written by `python -m scripts.make_contract` from viz.render.figures. Do not edit.

export interface Figure {
  data: unknown[];
  layout: Record<string, unknown>;
}
