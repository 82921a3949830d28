// Written by `python -m scripts.make_contract` from viz.render.chat. Do not edit.

export interface AccountView {
  messages: MessageCount[];
  tools: number;
  variables: number;
  template: number;
  own: number;
}

export interface ChatView {
  runs: RunColumns;
  account: AccountView;
  findings: FindingView[] | null;
  mask: MaskView;
  estimate: EstimateView | null;
  ownTemplateAt: string | null;
}

export interface EstimateView {
  total: number;
  explanation: string;
}

export interface FindingView {
  rule: string;
  severity: "error" | "warning" | "note";
  title: string;
  message: string;
  fix: string;
  spans: [number, number][];
  messages: number[];
  line: number | null;
}

export interface MaskView {
  description: string;
  trained: [number, number][];
}

export interface MessageCount {
  role: string;
  tokens: number;
}

export interface RunColumns {
  starts: number[];
  ends: number[];
  authors: ("template" | "message" | "tools" | "variables")[];
  messages: (number | null)[];
  lines: (number | null)[];
}

export interface TemplateView {
  source: string;
  name: string | null;
  standIn: boolean;
}
