// Written by `python -m scripts.make_contract` from viz.pages.compare.source. Do not edit.

export interface SourceView {
  upload: string | null;
  inUse: boolean;
  mostBytes: number;
  reading: import("../../render/corpus_reading.js").CorpusReading | null;
}
