"""The public functions and classes: thin wrappers that leave the rest free to change."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from viz import loading
from viz.analysis import checkup, streaming, training
from viz.analysis import compare as comparing
from viz.analysis.corpus import CorpusSource
from viz.analysis.finding import Finding
from viz.analysis.ids import Difference, check_ids, read_ids
from viz.analysis.training import review as reviewing
from viz.analysis.training import unigram, wordpiece
from viz.analysis.training.corpus import TrainingCorpus
from viz.analysis.training.history import AnyTraining
from viz.analysis.training.size_curve import curve_table
from viz.core import trace as core
from viz.core.aligned import Span
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.loading.coursework import read_merges
from viz.loading.library_objects import from_object
from viz.progress import terminal_progress
from viz.render import embedded
from viz.render.embedded import Opening, Showable, View
from viz.saving.export import differences, to_json
from viz.saving.folder import save_folder

if TYPE_CHECKING:
    from pandas import DataFrame

    from viz.analysis import chat as chatting

Step = TypeVar("Step")


@dataclass(frozen=True)
class SelectedToken:
    """The token that was clicked in a view."""

    index: int | None  # in the result's `ids`; None in a comparison
    id: int | None
    token: str  # as the file spells it
    span: Span | None  # None for a token that is not from the text


class Findings(list[Finding], Showable):
    """A list of findings, most severe first, that shows itself in a notebook."""

    def _view(self, opening: Opening) -> View:
        return embedded.findings_view(self, opening)


class Trace(Showable):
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

    def differences(self, ids: object) -> list[Difference]:
        """Each place where `ids` part from these, with its cause. Empty if they are equal.

        `ids` is a list, a tensor, a tokenizer's output, or any of these as printed.
        """
        return _differences(self._loaded, self._loaded.pipeline, self._trace, ids)

    def __repr__(self) -> str:
        return f"<Trace of {len(self.ids):,} tokens by {self._loaded.name!r}>"

    def _view(self, opening: Opening) -> View:
        return embedded.trace_view(self._loaded, self._trace, opening)


class Chat(Showable):
    """A conversation as the model gets it."""

    def __init__(self, loaded: loading.Loaded, chat: "chatting.Chat") -> None:
        self._loaded = loaded
        self._chat = chat

    @property
    def text(self) -> str:
        return self._chat.text

    @property
    def ids(self) -> list[int]:
        return self._chat.ids

    @property
    def trace(self) -> Trace:
        return Trace(self._loaded, self._chat.trace)

    @property
    def parts(self) -> "list[chatting.Part]":
        """They tile `text` in order. Each has a `span`, and the index of its `message` or None."""
        return list(self._chat.parts)

    @property
    def mask(self) -> list[int]:
        """1 for each id that is trained on, and 0 for the others.

        With `{% generation %}` in the template, this is Transformers' `assistant_masks`. Without
        it Transformers trains on nothing, and this is each reply through its stop token.
        """
        return list(self._chat.mask.values)

    @property
    def findings(self) -> Findings:
        return Findings(self._chat.findings)

    def differences(self, ids: object) -> list[Difference]:
        """Each place where `ids` part from these, as for a trace."""
        return _differences(self._loaded, self._chat.pipeline, self._chat.trace, ids)

    def __repr__(self) -> str:
        return f"<Chat of {len(self.ids):,} tokens by {self._loaded.name!r}>"

    def _view(self, opening: Opening) -> View:
        return embedded.chat_view(self._loaded.name, self._chat, opening)


class Tokenizer:
    """A tokenizer that was loaded or trained. It never changes, so threads may share it."""

    def __init__(self, loaded: loading.Loaded) -> None:
        self._loaded = loaded

    def __reduce__(self) -> tuple[type, tuple[loading.Loaded]]:
        return Tokenizer, (self._loaded,)  # without `vocab`, which cannot be pickled

    @property
    def notes(self) -> list[str]:
        """What had to be done or assumed to read the file, as sentences."""
        return [*self._loaded.notes, *self._loaded.python_advice]

    @cached_property
    def vocab(self) -> Mapping[str, int]:
        """Each token's id, with the added tokens."""
        pipeline = self._loaded.pipeline
        added = {token.content: token.id for token in pipeline.added_tokens}
        return MappingProxyType(pipeline.model.vocab | added)

    @property
    def special_tokens(self) -> dict[str, str]:
        """The token for each role, such as `{"eos": "<|im_end|>"}`."""
        return dict(self._loaded.settings.roles)

    @property
    def chat_template(self) -> str | None:
        return self._loaded.settings.chat_template

    def trace(self, text: str, pair: str | None = None, add_special_tokens: bool = True) -> Trace:
        """Encode a text, or a pair of texts, and keep every step."""
        return Trace(self._loaded, self._loaded.pipeline.trace(text, pair, add_special_tokens))

    def encode(self, text: str, add_special_tokens: bool = True) -> list[int]:
        """The ids of the text's trace."""
        return self._loaded.pipeline.encode(text, None, add_special_tokens)

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        """The text for some ids. An id that the tokenizer lacks is skipped."""
        return self._loaded.pipeline.decode(_whole_numbers(ids), skip_special_tokens)

    def stream(self, ids: Iterable[int], skip_special_tokens: bool = True) -> list[str]:
        """For each id, the text that it releases: "" while half of a character is held back."""
        return streaming.stream(self._loaded.pipeline, _whole_numbers(ids), skip_special_tokens)

    def chat(
        self,
        messages: Sequence[Mapping[str, Any]],
        *,
        tools: Sequence[Mapping[str, Any]] | None = None,
        add_generation_prompt: bool = True,
        template: str | None = None,
        **variables: Any,
    ) -> Chat:
        """Apply the chat template, or `template` as Jinja source, and trace the result."""
        from viz.analysis.chat import build_chat  # only a program that chats needs Jinja

        chat = build_chat(
            self._loaded,
            messages,
            tools=tools,
            add_generation_prompt=add_generation_prompt,
            template=template,
            variables=variables,
        )
        return Chat(self._loaded, chat)

    def to_json(self) -> str:
        """A tokenizer.json for Hugging Face's library. It warns if that can only come near."""
        self._warn_of_differences()
        return to_json(self._loaded.pipeline)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write tokenizer.json and the settings beside it, for AutoTokenizer."""
        self._warn_of_differences()
        save_folder(self._loaded, folder)

    def _warn_of_differences(self) -> None:
        if sentences := differences(self._loaded.pipeline):
            warnings.warn(" ".join(sentences), stacklevel=3)

    def __repr__(self) -> str:
        return f"<Tokenizer {self._loaded.name!r}>"


def _differences(
    loaded: loading.Loaded, pipeline: Pipeline, trace: core.Trace, ids: object
) -> list[Difference]:
    return check_ids(pipeline, loaded.settings.roles, read_ids(ids), trace).differences


def _whole_numbers(ids: Iterable[int]) -> list[int]:
    try:
        return [operator.index(token_id) for token_id in ids]
    except TypeError:
        raise TokenizerError(f"expected a list of whole numbers, not {quote(ids)}") from None


def _unwrap(tokenizer: object) -> loading.Loaded:
    """Wherever a tokenizer is an argument, so is anything that `load` takes."""
    return load(tokenizer)._loaded


def load(
    source: object, *, split: str | None = None, assume: Mapping[str, str] | None = None
) -> Tokenizer:
    """Load a bundled name, a path, an OpenAI model or encoding, or a Hub id, tried in that order.

    It also takes a `tokenizers` or Transformers object, or `(vocab, merges)` as course work gives
    them. `split` says how text is split, for a file that does not, and `assume` answers anything
    else that it leaves open: see docs/reference/formats.md.
    """
    if isinstance(source, str | PathLike) or loading.is_coursework(source):
        return Tokenizer(loading.load(source, split=split, assume=assume))
    loaded = source._loaded if isinstance(source, Tokenizer) else from_object(source)
    if loaded is None:
        raise TokenizerError(f"expected a name, a path or a Hub id, not {type(source).__name__}")
    if split or assume:
        raise TokenizerError("split and assume are for files, and this is already a tokenizer")
    return Tokenizer(loaded)


def loads(
    data: str | bytes, *, split: str | None = None, assume: Mapping[str, str] | None = None
) -> Tokenizer:
    """Load a tokenizer from the content of a file."""
    return Tokenizer(loading.loads(data, split=split, assume=assume))


def check(tokenizer: object) -> Findings:
    """What is wrong with a tokenizer, most severe first."""
    return Findings(checkup.check(_unwrap(tokenizer)))


def check_chats(
    tokenizer: object,
    conversations: object,
    *,
    max_length: int | None = None,
    template: str | None = None,
) -> "DataFrame":
    """Each conversation's `tokens`, how many are `trained` on after the cut, and its `findings`.

    `conversations` is the path of a JSONL, JSON or Parquet file, an iterable, or a DataFrame.
    """
    from viz.analysis.chat.files import table

    return table.check_chats(_unwrap(tokenizer), conversations, max_length, template)


def compare(
    tokenizers: Mapping[str, object] | Iterable[object],
    corpus: "CorpusSource | str",
    *,
    baseline: str | None = None,
) -> "DataFrame":
    """Cost and loss, a row for each tokenizer and group. The baseline is the first by default.

    `tokenizers` is a list, or a mapping from the names to show. A str is one text.
    """
    _warn_of_a_path(corpus)
    return comparing.compare(_pipelines_by_name(tokenizers), corpus, baseline)


def _pipelines_by_name(tokenizers: Mapping[str, object] | Iterable[object]) -> dict[str, Pipeline]:
    """In a list, a name or a path goes by what was typed, and a tokenizer by its own name."""
    if isinstance(tokenizers, Mapping):
        return {name: _unwrap(tokenizer).pipeline for name, tokenizer in tokenizers.items()}
    if isinstance(tokenizers, str | bytes) or not isinstance(tokenizers, Iterable):
        tokenizers = [tokenizers]
    given = list(tokenizers)
    loaded = [_unwrap(tokenizer) for tokenizer in given]
    names = (
        str(source) if isinstance(source, str | PathLike) else each.name
        for source, each in zip(given, loaded, strict=True)
    )
    return dict(zip(comparing.distinct(names), (each.pipeline for each in loaded), strict=True))


def diff(old: object, new: object, corpus: "CorpusSource | str | None" = None) -> "DataFrame":
    """How two tokenizers differ, a row for each group. `attrs["verdict"]` sums it up.

    With no corpus, it tries texts that are chosen to tell these two apart.
    """
    _warn_of_a_path(corpus)
    return comparing.diff(_unwrap(old).pipeline, _unwrap(new).pipeline, corpus)


@dataclass(frozen=True)
class LearnedMerge:
    left: str
    right: str
    count: int


@dataclass(frozen=True)
class TrainingRun(Showable, Generic[Step]):
    steps: list[Step]
    tokenizer: Tokenizer
    _run: AnyTraining = field(repr=False, compare=False)

    def _view(self, opening: Opening) -> View:
        from viz.render.train.whole import run_view

        return embedded.run_view(run_view(self._run), opening)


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


def _warn_of_a_path(corpus: object) -> None:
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
    ties: str = "first",
) -> MergeRun:
    """Learn merges from a corpus or from word counts.

    `ties` says which of the most frequent pairs is taken: "first", "greatest" or "lowest_ids".
    """
    _warn_of_a_path(corpus)
    with terminal_progress("Training") as progress:
        run = training.train(
            corpus,
            merges,
            split,
            symbols,
            end_of_word,
            progress,
            special_tokens=special_tokens,
            ties=ties,
        )
    return MergeRun(_merges_of(run), Tokenizer(run.loaded), run)


@dataclass(frozen=True)
class Review(Showable):
    """What `check_merges` found."""

    step: int | None  # the first wrong merge, from 0
    cause: reviewing.Cause | None
    ties: list[str]  # the tie rules that all the merges follow
    message: str = field(repr=False)
    _review: reviewing.Review = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.message

    def _view(self, opening: Opening) -> View:
        from viz.render.train.whole import review_view

        return embedded.run_view(review_view(self._review), opening)


def check_merges(
    merges: object,
    corpus: TrainingCorpus,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
    *,
    special_tokens: Sequence[str] = (),
    ties: str | None = None,
) -> Review:
    """Find the first wrong merge in a list, and the mistake that explains it.

    `merges` is what a trainer returned, a file's content, or a Path. With no `ties`, any of the
    most frequent pairs is right.
    """
    _warn_of_a_path(corpus)
    _warn_of_a_path(merges)
    if isinstance(merges, MergeRun):
        merges = merges.steps
    if isinstance(merges, list):
        merges = [(m.left, m.right) if isinstance(m, LearnedMerge) else m for m in merges]
    with terminal_progress("Checking") as progress:
        found = reviewing.check_merges(
            read_merges(merges),
            corpus,
            split,
            symbols,
            end_of_word,
            progress,
            special_tokens=special_tokens,
            ties=ties,
        )
    return Review(found.step, found.cause, list(found.ties), found.message, found)


def extend(base: object, corpus: TrainingCorpus, merges: int = 1000) -> ExtensionRun:
    """Learn more merges after a BPE tokenizer's own. No id moves, and no text gets more tokens."""
    _warn_of_a_path(corpus)
    with terminal_progress("Training") as progress:
        run = training.extend(_unwrap(base), corpus, merges, progress)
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
    with terminal_progress("Training") as progress:
        run = wordpiece.train_wordpiece(corpus, merges, split, special_tokens, progress)
    return TrainingRun(run.steps, Tokenizer(run.loaded), run)


def train_unigram(
    corpus: TrainingCorpus,
    size: int = 50,
    split: str = "whitespace",
    *,
    special_tokens: Sequence[str] = (),
) -> TrainingRun[unigram.Pruning]:
    """Start from many substrings, and keep removing those that the corpus needs least."""
    _warn_of_a_path(corpus)
    with terminal_progress("Training") as progress:
        run = unigram.train_unigram(corpus, size, split, special_tokens, progress)
    return TrainingRun(run.steps, Tokenizer(run.loaded), run)
