// Written by `python -m scripts.make_contract` from viz.pages.picker.adding. Do not edit.

export interface Added {
  found: Found[];
  completes: boolean;
  waiting: StoredFile[];
  messages: string[];
}

export interface Arguments {
  files: string;
  onto: string | null;
}

export interface Folder {
  paths: string[];
}

export interface Found {
  name: string;
  files: StoredFile[];
}

export interface StoredFile {
  name: string;
  key: string;
}
