// Written by `python -m scripts.make_contract` from viz.framework.runner. Do not edit.

export type Kind = "worker" | "template" | "download" | "reading";
