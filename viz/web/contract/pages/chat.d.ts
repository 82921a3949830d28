// Written by `python -m scripts.make_contract` from viz.pages.chat. Do not edit.

export interface ChatPage {
  failure?: Failure;
  chat?: import("../render/chat.js").ChatView;
  variables?: VariableView[];
  summary?: import("../render/trace_view.js").TraceSummary;
  page?: import("../render/trace_view.js").TracePage;
  template: import("../render/chat.js").TemplateView;
  names: string[];
  asJson?: string;
}

export interface Export {
  format: string;
}

export interface Failure {
  title: string;
  message: string;
  line: number | null;
}

export interface Options {
  tokenizer: string | null;
  chat: string;
  template: string | null;
  named: string | null;
  page: number;
  word: string | null;
  edit: string;
  step: number;
  show: string;
  predict: boolean;
}

export interface Result {
  failure?: Failure;
  chat?: import("../render/chat.js").ChatView;
  variables?: VariableView[];
  summary?: import("../render/trace_view.js").TraceSummary;
  page?: import("../render/trace_view.js").TracePage;
}

export interface VariableView {
  name: string;
  switch: boolean;
}
