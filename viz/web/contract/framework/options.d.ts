// Written by `python -m scripts.make_contract` from viz.framework.options. Do not edit.

export type Named = "tokenizer" | "corpus";
