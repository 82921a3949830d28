"""Training a tokenizer, and extending one."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from viz.analysis import training
from viz.analysis.corpus import CorpusSource
from viz.analysis.training import unigram, wordpiece
from viz.analysis.training.corpus import TrainingCorpus
from viz.analysis.training.size_curve import curve_table
from viz.api.tokenizer import Tokenizer, unwrap

if TYPE_CHECKING:
    from pandas import DataFrame


Step = TypeVar("Step")


@dataclass(frozen=True)
class LearnedMerge:
    left: str
    right: str
    count: int


@dataclass(frozen=True)
class TrainingRun(Generic[Step]):
    steps: list[Step]
    tokenizer: Tokenizer


@dataclass(frozen=True)
class MergeRun(TrainingRun[LearnedMerge]):
    _run: training.Training = field(repr=False, compare=False)

    def curve(self, corpus: CorpusSource) -> "DataFrame":
        """Tokens against vocabulary size, for each group of lines that were held out."""
        return curve_table(self._run, corpus)


@dataclass(frozen=True)
class ExtensionRun(MergeRun):
    new_tokens: list[training.NewToken] = field(repr=False)
    embedding_rows: int


def _warn_of_a_path(corpus: TrainingCorpus) -> None:
    # `Path.is_file` raises on a long text.
    if isinstance(corpus, str) and os.path.isfile(corpus):  # noqa: PTH113
        message = f"{corpus!r} is taken as the text itself; for the file, pass a pathlib.Path"
        warnings.warn(message, stacklevel=3)


def _merges_of(run: training.Training) -> list[LearnedMerge]:
    return [LearnedMerge(step.left, step.right, step.count) for step in run.steps]


def train_bpe(
    corpus: TrainingCorpus,
    merges: int = 10,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
    *,
    special_tokens: Sequence[str] = (),
) -> MergeRun:
    """Learn merges from a corpus or from word counts. A tie goes to the pair that is met first."""
    _warn_of_a_path(corpus)
    progress = training.terminal_progress()
    run = training.train(
        corpus, merges, split, symbols, end_of_word, progress, special_tokens=special_tokens
    )
    return MergeRun(_merges_of(run), Tokenizer(run.loaded), run)


def extend(base: object, corpus: TrainingCorpus, merges: int = 1000) -> ExtensionRun:
    """Learn more merges after a BPE tokenizer's own. No id moves, and no text gets more tokens."""
    _warn_of_a_path(corpus)
    run = training.extend(unwrap(base), corpus, merges, training.terminal_progress())
    tokenizer = Tokenizer(run.loaded)
    return ExtensionRun(_merges_of(run), tokenizer, run, list(run.new_tokens), run.embedding_rows)


def train_wordpiece(
    corpus: TrainingCorpus,
    merges: int = 10,
    split: str = "whitespace",
    *,
    special_tokens: Sequence[str] = (),
) -> TrainingRun[wordpiece.WordPieceStep]:
    """Keep merging the pair whose count is highest over the product of its parts' counts."""
    _warn_of_a_path(corpus)
    progress = training.terminal_progress()
    run = wordpiece.train_wordpiece(corpus, merges, split, special_tokens, progress)
    return TrainingRun(run.steps, Tokenizer(run.loaded))


def train_unigram(
    corpus: TrainingCorpus,
    size: int = 50,
    split: str = "whitespace",
    *,
    special_tokens: Sequence[str] = (),
) -> TrainingRun[unigram.Pruning]:
    """Start from many substrings, and keep removing those that the corpus needs least."""
    _warn_of_a_path(corpus)
    run = unigram.train_unigram(corpus, size, split, special_tokens, training.terminal_progress())
    return TrainingRun(run.steps, Tokenizer(run.loaded))
