"""tokentrace: what a tokenizer does to a text, stage by stage and merge by merge."""

from viz.api.analyses import check, compare, diff
from viz.api.results import Chat, Trace
from viz.api.runs import extend, train_bpe, train_unigram, train_wordpiece
from viz.api.tokenizer import Tokenizer, load, loads
from viz.core.errors import TokenizerError

__all__ = [
    "Chat",
    "Tokenizer",
    "TokenizerError",
    "Trace",
    "check",
    "compare",
    "diff",
    "extend",
    "load",
    "loads",
    "train_bpe",
    "train_unigram",
    "train_wordpiece",
]
