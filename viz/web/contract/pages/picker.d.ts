// Written by `python -m scripts.make_contract` from viz.pages.picker. Do not edit.

export interface Catalogue {
  entries: Entry[];
  mostFileBytes: number;
}

export interface Description {
  key: string;
  name: string;
  summary: string;
  warnings: string[];
  notes: string[];
  assumptions: Question[];
  differences: string[];
}

export interface Entry {
  name: string;
  title: string;
  about: string;
  group: string;
}

export interface Made {
  name: string;
  files: Record<string, string>;
}

export interface Options {
  tokenizer: string | null;
}

export interface Question {
  key: string;
  question: string;
  options: [string, string][];
  answer: string;
  hint: string;
}
