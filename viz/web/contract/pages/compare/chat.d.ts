// Written by `python -m scripts.make_contract` from viz.pages.compare.chat. Do not edit.

export interface ChatCounts {
  total: number;
  own: number;
  template: number;
  lost: number;
  estimate: string | null;
  standIn: boolean;
  ownTemplateAt: string | null;
  dropsTools: boolean;
}

export interface ChatPage {
  compared: import("./compared.js").Listed[];
  notes: string[];
  error: string | null;
  kind: "chat";
  request: string;
  hasTemplate: boolean;
  templateFor: string | null;
  rows: ChatRow[] | null;
}

export interface ChatRow {
  name: string;
  counts: ChatCounts | null;
  error: string | null;
}
