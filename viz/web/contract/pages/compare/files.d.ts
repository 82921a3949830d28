// Written by `python -m scripts.make_contract` from viz.pages.compare.files. Do not edit.

export interface FilesPage {
  compared: import("./compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "files";
  summary: import("../../render/compare/files.js").FilesSummary;
  own: import("../../render/compare/files.js").OwnTokens;
  pair: import("./compared.js").PairView;
  ids: import("../../render/compare/files.js").IdsView;
}
