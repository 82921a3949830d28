// Written by `python -m scripts.make_contract` from viz.render.chat_file. Do not edit.

export interface BinView {
  least: number;
  most: number;
  rows: RowsView;
}

export interface FileView {
  headline: string;
  cut: string | null;
  maxLength: number | null;
  standIn: boolean;
  bins: BinView[];
  groups: GroupView[];
}

export interface GroupView {
  rule: string;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  fix: string;
  rows: RowsView;
}

export interface RowLink {
  number: number;
  place: string;
}

export interface RowsView {
  count: number;
  first: RowLink[];
}
