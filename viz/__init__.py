"""tokentrace: what a tokenizer does to a text, stage by stage and merge by merge."""

from viz.api import Tokenizer, Trace, check, compare, load, loads, train_bpe
from viz.core.errors import TokenizerError

__all__ = ["Tokenizer", "TokenizerError", "Trace", "check", "compare", "load", "loads", "train_bpe"]
