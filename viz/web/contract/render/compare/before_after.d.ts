// Written by `python -m scripts.make_contract` from viz.render.compare.before_after. Do not edit.

export interface CauseView {
  title: string;
  tokens: import("../tokens.js").TokenView[];
  lines: number;
}

export interface DiffView {
  groups: GroupView[];
  causes: CauseView[];
  causeCount: number;
  allExplained: boolean;
  offerExtending: boolean;
  newTokens: number;
  unusedCount: number;
  unused: import("../tokens.js").TokenView[];
}

export interface GroupView {
  name: string;
  headline: string;
  before: number;
  after: number;
  changed: boolean;
  worse: boolean;
}
