"""tokentrace: what a tokenizer does to a text, stage by stage and merge by merge."""

from viz.api import (
    Chat,
    Review,
    Tokenizer,
    Trace,
    check,
    check_merges,
    compare,
    diff,
    extend,
    load,
    loads,
    train_bpe,
    train_unigram,
    train_wordpiece,
)
from viz.core.errors import TokenizerError

__all__ = [
    "Chat",
    "Review",
    "Tokenizer",
    "TokenizerError",
    "Trace",
    "check",
    "check_merges",
    "compare",
    "diff",
    "extend",
    "load",
    "loads",
    "train_bpe",
    "train_unigram",
    "train_wordpiece",
]
