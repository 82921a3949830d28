// Written by `python -m scripts.make_contract` from viz.render.tokens. Do not edit.

export interface TokenView {
  text: string;
  spelling?: string;
  bytes?: string;
  id?: number | null;
  kind?: "special" | "added" | "unknown" | "padding" | "untouched";
  markers?: string[];
  roles?: string[];
  inserted?: boolean;
  span?: [number, number];
  sequence?: number;
  tokens?: TokenView[];
  broken?: boolean;
}
