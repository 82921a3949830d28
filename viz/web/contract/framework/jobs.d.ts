// Written by `python -m scripts.make_contract` from viz.framework.jobs. Do not edit.

export type Kind = "worker" | "download" | "reading";
