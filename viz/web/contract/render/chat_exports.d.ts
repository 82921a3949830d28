// Written by `python -m scripts.make_contract` from viz.render.chat_exports. Do not edit.

export interface StoredChat {
  name: string;
  about: string;
  trace: string;
  pages: string[];
  state: import("./exports.js").TraceState;
  chat: import("./chat.js").ChatView;
  template: import("./chat.js").TemplateView;
  mask: boolean;
}
