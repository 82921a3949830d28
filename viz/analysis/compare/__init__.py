"""Tokenizers side by side: on a text, on a corpus, before and after an edit, and as files."""

from viz.analysis.compare.diff_report import diff
from viz.analysis.compare.measures import compare, distinct

__all__ = ["compare", "diff", "distinct"]
