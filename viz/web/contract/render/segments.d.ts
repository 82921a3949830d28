// Written by `python -m scripts.make_contract` from viz.render.segments. Do not edit.

export interface Segment {
  text: string;
  span: [number, number];
  sequence: number;
  was?: string;
  lost?: string;
}
