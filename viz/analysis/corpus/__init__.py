"""Corpora: lines of text in groups, streamed from files, folders or Python objects."""

from viz.analysis.corpus.columns import Columns
from viz.analysis.corpus.lines import Corpus, Line
from viz.analysis.corpus.progress import with_progress
from viz.analysis.corpus.sources import (
    MAX_BYTES,
    CorpusSource,
    open_corpus,
    read_corpus,
    sample_corpus,
    texts_of,
)

__all__ = [
    "MAX_BYTES",
    "Columns",
    "Corpus",
    "CorpusSource",
    "Line",
    "open_corpus",
    "read_corpus",
    "sample_corpus",
    "texts_of",
    "with_progress",
]
