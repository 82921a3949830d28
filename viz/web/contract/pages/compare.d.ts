// Written by `python -m scripts.make_contract` from viz.pages.compare. Do not edit.

export type CompareView = import("./compare/text.js").TextPage | import("./compare/corpus.js").CorpusPage | import("./compare/before_after.js").DiffPage | import("./compare/chat.js").ChatPage | import("./compare/files.js").FilesPage | TooFew;

export interface TooFew {
  compared: import("./compare/compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "none";
}
