// Written by `python -m scripts.make_contract` from viz.pages.chat.training_file. Do not edit.

export interface FileFailure {
  error: string;
}

export interface WantedRow {
  number: number;
}
