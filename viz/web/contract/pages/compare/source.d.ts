// Written by `python -m scripts.make_contract` from viz.pages.compare.source. Do not edit.

export interface SourceView {
  upload: string | null;
  isSample: boolean;
  mostBytes: number;
  columns: string[];
  text: string[];
  group: string | null;
  header: boolean | null;
  unit: string;
  notes: string[];
  sizeNote: string[];
  error: string | null;
}
