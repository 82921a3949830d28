"""tokentrace: what a tokenizer does to a text, stage by stage and merge by merge."""

from viz.api import Tokenizer, Trace, load, loads
from viz.core.errors import TokenizerError

__all__ = ["Tokenizer", "TokenizerError", "Trace", "load", "loads"]
