// Written by `python -m scripts.make_contract` from viz.pages.chat. Do not edit.

export interface ChatPage {
  failure?: Failure;
  chat?: import("../render/chat.js").ChatView;
  trace?: import("../render/trace_view.js").TraceData;
  variables?: VariableView[];
  checkedIds?: import("../render/decoded_ids.js").Comparison | import("../render/decoded_ids.js").Refusal;
  template: import("../render/chat.js").TemplateView;
  names: string[];
  asJson?: string;
  decodedIds?: import("../render/decoded_ids.js").Decoding | import("../render/decoded_ids.js").Refusal;
  file?: import("../render/chat_file.js").FileView | import("./chat/training_file.js").FileFailure;
}

export interface Export {
  format: string;
}

export interface Failure {
  title: string;
  message: string;
  line?: number | null;
  isFile?: boolean;
}

export interface Result {
  failure?: Failure;
  chat?: import("../render/chat.js").ChatView;
  trace?: import("../render/trace_view.js").TraceData;
  variables?: VariableView[];
  checkedIds?: import("../render/decoded_ids.js").Comparison | import("../render/decoded_ids.js").Refusal;
}

export interface VariableView {
  name: string;
  switch: boolean;
}

export interface WantedPage {
  number: number;
}
