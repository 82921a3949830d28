"""The public Tokenizer and Trace: thin wrappers that leave the rest free to change."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from viz import loading
from viz.analysis import checkup, training
from viz.analysis.compare import compare as compare_pipelines
from viz.core import trace as core
from viz.core.aligned import Span
from viz.core.errors import TokenizerError, quote
from viz.render.exports import notebook_html

if TYPE_CHECKING:
    from pandas import DataFrame


class Trace:
    """What a tokenizer did to a text. Positions count code points, and ends are exclusive."""

    def __init__(self, loaded: loading.Loaded, trace: core.Trace) -> None:
        self._loaded = loaded
        self._trace = trace

    @property
    def ids(self) -> list[int]:
        return self._trace.ids

    @property
    def tokens(self) -> list[str]:
        """The tokens as the file spells them, such as `Ġthing`."""
        return self._trace.tokens

    @property
    def offsets(self) -> list[Span]:
        return self._trace.offsets

    @property
    def type_ids(self) -> list[int]:
        return self._trace.type_ids

    @property
    def attention_mask(self) -> list[int]:
        return self._trace.attention_mask

    @property
    def stages(self) -> list[core.Stage]:
        """Each stage in order, with its `kind`, `name` and `pieces`."""
        return self._trace.stages

    @property
    def words(self) -> list[core.Word]:
        """What the model was handed, each with its `text`, `span` and `steps`."""
        return self._trace.words

    @property
    def losses(self) -> list[core.Loss]:
        """The characters that were dropped, unknown or truncated."""
        return self._trace.losses

    def __repr__(self) -> str:
        return f"<Trace of {len(self.ids):,} tokens by {self._loaded.name!r}>"

    def _repr_html_(self) -> str:
        return notebook_html(self._loaded.name, self._loaded.pipeline, self._trace)


class Tokenizer:
    """A tokenizer from `load`, `loads` or `train_bpe`. Threads may share it."""

    def __init__(self, loaded: loading.Loaded) -> None:
        self._loaded = loaded

    @property
    def notes(self) -> list[str]:
        """What had to be done or assumed to read the file, as sentences."""
        return list(self._loaded.notes)

    def trace(self, text: str, pair: str | None = None, add_special_tokens: bool = True) -> Trace:
        """Encode a text, or a pair of texts, and keep every step."""
        return Trace(self._loaded, self._loaded.pipeline.trace(text, pair, add_special_tokens))

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        """The text for some ids. An id that the tokenizer lacks is skipped."""
        try:
            ids = [operator.index(token_id) for token_id in ids]
        except TypeError:
            raise TokenizerError(f"expected a list of whole numbers, not {quote(ids)}") from None
        return self._loaded.pipeline.decode(ids, skip_special_tokens)

    def to_json(self) -> str:
        """A tokenizer.json that gives the same ids in Hugging Face's library."""
        return self._loaded.to_json()

    def __repr__(self) -> str:
        return f"<Tokenizer {self._loaded.name!r}>"


def load(source: str | PathLike[str], *, split: str | None = None) -> Tokenizer:
    """Load a bundled name, a path to a file or folder, or a Hub id, tried in that order.

    `split` says how text is split, for a file that does not: see docs/formats.md.
    """
    return Tokenizer(loading.load(source, split=split))


def loads(data: str | bytes, *, split: str | None = None) -> Tokenizer:
    """Load a tokenizer from the content of a file."""
    return Tokenizer(loading.loads(data, split=split))


def _unwrap(tokenizer: Tokenizer) -> loading.Loaded:
    if not isinstance(tokenizer, Tokenizer):
        raise TokenizerError(f"expected a tokenizer from viz.load, not {type(tokenizer).__name__}")
    return tokenizer._loaded


def compare(
    tokenizers: Mapping[str, Tokenizer],
    corpus: Mapping[str, Iterable[str]],
    *,
    baseline: str | None = None,
) -> "DataFrame":
    """Cost and loss, a row for each tokenizer and group. The baseline is the first by default."""
    if not isinstance(tokenizers, Mapping):
        raise TokenizerError("the tokenizers must be a mapping of names to tokenizers")
    pipelines = {name: _unwrap(tokenizer).pipeline for name, tokenizer in tokenizers.items()}
    return compare_pipelines(pipelines, corpus, baseline)


@dataclass(frozen=True)
class LearnedMerge:
    left: str
    right: str
    count: int


@dataclass(frozen=True)
class TrainingRun:
    steps: list[LearnedMerge]
    tokenizer: Tokenizer


def train_bpe(
    corpus: str | Mapping[str, int],
    merges: int = 10,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
) -> TrainingRun:
    """Learn merges from a text or from word counts. A tie goes to the pair that is met first."""
    run = training.train(corpus, merges, split, symbols, end_of_word)
    steps = [LearnedMerge(step.left, step.right, step.count) for step in run.steps]
    return TrainingRun(steps, Tokenizer(run.loaded))


def check(tokenizer: Tokenizer) -> list[checkup.Finding]:
    """What is wrong with a tokenizer, most severe first."""
    return checkup.check(_unwrap(tokenizer))
