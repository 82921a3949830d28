// Written by `python -m scripts.make_contract` from viz.pages.answers. Do not edit.

export interface Problem {
  message: string;
  retry: boolean;
}

export interface Wait {
  label: string;
  share: number | null;
  cancelled: boolean;
  stopped: string[];
}
