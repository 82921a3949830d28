// Written by `python -m scripts.make_contract` from viz.pages.compare.text. Do not edit.

export interface TextPage {
  examples: Record<string, string>;
  error: string | null;
  result: import("../../render/compare/text.js").TextView | null;
}
