// Written by `python -m scripts.make_contract` from viz.pages.picker.adding. Do not edit.

export interface Added {
  found: Found[];
  waiting: StoredFile[];
  messages: string[];
  joined: Joined | null;
}

export interface Arguments {
  files: string;
  onto: string | null;
  oversized: string[];
}

export interface Folder {
  paths: string[];
}

export interface Found {
  name: string;
  files: StoredFile[];
}

export interface Joined {
  found: Found | null;
  isSettings: boolean;
  replaced: string[];
  mismatches: string[];
}

export interface StoredFile {
  name: string;
  key: string;
}
