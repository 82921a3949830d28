// Written by `python -m scripts.make_contract` from viz.pages.checkup. Do not edit.

export interface CheckupView {
  findings: import("../render/checkup.js").FindingView[];
  finished: boolean;
  chosen: string[];
  copy: import("../render/checkup.js").CopyView | import("../render/outcome.js").Refusal | null;
  trial: Trial | null;
}

export interface Options {
  tokenizer: string | null;
  text: string | null;
  repair: string[] | null;
}

export interface Trial {
  before: import("../render/outcome.js").Tokenized | import("../render/outcome.js").Refusal;
  after: import("../render/outcome.js").Tokenized | import("../render/outcome.js").Refusal | null;
}
