// Written by `python -m scripts.make_contract` from viz.render.corpus_reading. Do not edit.

export interface CorpusReading {
  columns: string[];
  textColumns: string[];
  groupColumn: string | null;
  header: boolean | null;
  groups: string[];
  onlyGroup: string | null;
  characters: number;
  unit: string;
  notes: string[];
  sizeNote: string[];
  lineBreakNote: string[];
  error: string | null;
}
