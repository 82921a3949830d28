// Written by `python -m scripts.make_contract` from viz.render.compare.before_after. Do not edit.

export interface CauseView {
  title: string;
  culprits: Culprit[];
  moreCulprits: number;
  edit: string | null;
  lines: number;
}

export interface Culprit {
  parts: import("../tokens.js").TokenView[];
  oldId: number | null;
}

export interface DiffView {
  verdict: string;
  changed: boolean;
  shortest: OutcomesView | null;
  tried: string[];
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

export interface OutcomeView {
  tokens: import("../tokens.js").TokenView[];
  tokenCount: number;
  decoded: string | null;
  refusal: string | null;
}

export interface OutcomesView {
  text: string;
  codePoints: string | null;
  before: OutcomeView;
  after: OutcomeView;
}
