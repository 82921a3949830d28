// Written by `python -m scripts.make_contract` from viz.pages.compare.files. Do not edit.

export interface FilesPage {
  summary: import("../../render/compare/files.js").FilesSummary;
  own: import("../../render/compare/files.js").OwnTokens;
  ids: import("../../render/compare/files.js").IdsView;
}
