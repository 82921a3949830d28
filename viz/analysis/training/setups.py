"""Training as the Train page does it: a setup and a typed or uploaded corpus, within limits."""

import io
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple, TypeAlias

from viz.analysis.corpus import read_corpus
from viz.analysis.training.bpe.extension import extend
from viz.analysis.training.bpe.trainer import train
from viz.analysis.training.corpus import count_words
from viz.analysis.training.history import AnyTraining
from viz.analysis.training.presets import Setup
from viz.analysis.training.scheme import Scheme
from viz.analysis.training.unigram.trainer import train_unigram
from viz.analysis.training.word_counts import read_word_counts
from viz.analysis.training.wordpiece.trainer import train_wordpiece
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded
from viz.progress import Progress

MAX_BYTES = 5 * 2**20
MAX_MERGES = 10_000  # and the largest size
MAX_UNIGRAM_CHARACTERS = 400_000  # in the distinct words
MAX_TOKEN_CHARACTERS = 2_000_000  # in all the learned tokens
COMMAND = "tokentrace train --corpus FILE --out FOLDER"

_USUAL_PIECES = (2, 1_000)  # the least and the most, when no size is given
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet")

Corpus: TypeAlias = str | list[str] | Mapping[str, int]


class Source(NamedTuple):
    content: str | bytes
    file_name: str = ""


def read_source(source: Source, form: str) -> Corpus:
    """Word counts, one text, or the lines of a table."""
    content, name = source
    if len(content if isinstance(content, bytes) else content.encode()) > MAX_BYTES:
        raise _over_limit(f"the corpus is over the page's limit of {MAX_BYTES // 2**20} MB")
    if isinstance(content, bytes):
        if form == "text" and PurePath(name).suffix.lower() in _TABLES:
            return [line.text for line in read_corpus(content, name)]
        try:
            content = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
        except UnicodeDecodeError:
            raise TokenizerError(f"{quote(name)} is not UTF-8 text: save it as UTF-8") from None
    return read_word_counts(content) if form == "counts" else content


def lines_of(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def train_setup(
    setup: Setup, corpus: Corpus, base: Loaded | None = None, progress: Progress | None = None
) -> AnyTraining:
    merges, split, special = setup.merges, setup.split, setup.special
    if base:
        lines = lines_of(corpus) if isinstance(corpus, str) else corpus
        return extend(base, lines, merges, progress, most_characters=MAX_TOKEN_CHARACTERS)
    if setup.model == "wordpiece":
        return train_wordpiece(corpus, merges, split, special, progress, MAX_TOKEN_CHARACTERS)
    if setup.model == "unigram":
        return train_unigram(corpus, _unigram_size(setup, corpus), split, special, progress)
    return train(
        corpus,
        merges,
        split,
        setup.symbols,
        setup.suffix,
        progress,
        special_tokens=special,
        most_characters=MAX_TOKEN_CHARACTERS,
    )


def _unigram_size(setup: Setup, corpus: Corpus) -> int:
    """The size given, or room for a piece to every two words. Refuses a very slow corpus."""
    words = count_words(corpus, Scheme(setup.split, special_tokens=setup.special))
    letters = "".join(words)
    if len(letters) > MAX_UNIGRAM_CHARACTERS:
        raise _over_limit(
            f"the distinct words hold {len(letters):,} characters, and the page's limit for "
            f"Unigram is {MAX_UNIGRAM_CHARACTERS:,}"
        )
    if setup.size is not None:
        return setup.size
    least, most = _USUAL_PIECES
    pieces = min(max(len(words) // 2, least), most)
    return len(set(letters)) + pieces + 1 + len(setup.special)


def _over_limit(problem: str) -> TokenizerError:
    return TokenizerError(f"{problem}. For more, run: {COMMAND}")
