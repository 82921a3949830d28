// Written by `python -m scripts.make_contract` from viz.pages.compare.chat. Do not edit.

export interface ChatPage {
  request: string;
  error: string | null;
  rows: ChatRow[] | null;
}

export interface ChatRow {
  name: string;
  total: number;
  own: number;
  template: number;
  lost: number;
  standIn: boolean;
  error: string | null;
}
