// Written by `python -m scripts.make_contract` from viz.pages.compare.text. Do not edit.

export interface TextPage {
  compared: import("./compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "text";
  examples: Record<string, string>;
  result: import("../../render/compare/text.js").TextView | null;
  picked: import("../../render/compare/word.js").WordView | null;
}
