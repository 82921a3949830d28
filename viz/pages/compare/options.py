"""The options of Compare's views, and what the views share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from viz.analysis.compare.vocabularies import are_versions, likeliest_pair
from viz.core.pipeline import Pipeline
from viz.framework import Context, option
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT

T = TypeVar("T")

MOST_TOKENIZERS = 6
ONE_OF_EACH_KIND = (DEFAULT, "small-wordpiece", "small-unigram")
_SMALL_RESULT = 2**20  # bytes

_NEW_WORD = ("tokenizers", "view", "text", "page", "at", "before", "after", "cause", "example")
_NEW_CORPUS = ("upload", "sample", "columns", "group_column", "header")
_NEW_PAIR = ("tokenizers", "before", "after")

Tokenizers = Mapping[str, Loaded]
# Names with their pipelines: the form in which jobs take several tokenizers.
Named = tuple[tuple[str, Pipeline], ...]


@dataclass(frozen=True)
class Options:
    tokenizers: tuple[str, ...] | None = option(None, names="tokenizer")
    # The one that other pages had.
    tokenizer: str | None = option(None, linked=False, names="tokenizer")
    view: str = option("text", choices=("text", "corpus", "diff", "chat", "files"))
    # On a text
    text: str | None = None
    page: int = option(1, least=1, resets_with=("text",))
    at: int | None = option(None, resets_with=("text", "page"))
    # Only the browser acts on these three.
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    step: int | None = option(None, resets_with=_NEW_WORD)  # None for the finished word
    predict: bool = False
    # The corpus
    upload: str | None = option(None, linked=False, names="corpus")
    upload_name: str = option("", linked=False)
    sample: bool = option(False, linked=False, resets_with=("upload",))  # in the upload's place
    columns: tuple[str, ...] = option((), linked=False, resets_with=("upload", "header"))
    group_column: str | None = option(None, linked=False, resets_with=("upload", "header"))
    header: bool | None = option(None, linked=False, resets_with=("upload",))
    # On a corpus
    measure: str | None = option(None, choices=("premium", "relative"))
    baseline: str | None = option(None, resets_with=("upload",))
    focus: str | None = option(None, names="tokenizer")
    group: str | None = option(None, resets_with=("upload",))
    # Before and after, and as files
    before: str | None = option(None, names="tokenizer")
    after: str | None = option(None, names="tokenizer")
    cause: int = option(1, least=1, resets_with=_NEW_PAIR + _NEW_CORPUS)
    example: int = option(1, least=1, resets_with=("cause", *_NEW_PAIR, *_NEW_CORPUS))
    differences: bool = False
    token_page: int = option(1, least=1, resets_with=("tokenizers", "focus"))
    change_page: int = option(1, least=1, resets_with=_NEW_PAIR)
    # On a conversation
    chat: str | None = None


def only(options: Options, **shown: Any) -> Options:
    """A link holds only what its view shows: these options, and the defaults of the rest."""
    return replace(Options(tokenizers=options.tokenizers, view=options.view), **shown)


def named(tokenizers: Tokenizers) -> Named:
    return tuple((name, loaded.pipeline) for name, loaded in tokenizers.items())


def work(context: Context, label: str, small: bool, function: Callable[..., T], *args: Any) -> T:
    """Small work is done at once, as a worker process takes a moment to start."""
    if small:
        return context.cached(function, *args, size=_SMALL_RESULT)
    return context.job(label, function, *args)


def _guess_pair(tokenizers: Named) -> tuple[tuple[str, str], bool]:
    pipelines = dict(tokenizers)
    before, after = likeliest_pair(pipelines, BUNDLED)
    return (before, after), are_versions(pipelines[before], pipelines[after])


def guessed_pair(tokenizers: Tokenizers, context: Context) -> tuple[tuple[str, str], bool]:
    """The likeliest before and after, and whether they look like versions of one file."""
    return context.cached(_guess_pair, named(tokenizers), size=1_000)


def chosen_pair(options: Options, tokenizers: Tokenizers, context: Context) -> tuple[str, str]:
    before, after = options.before, options.after
    if before is not None and after is not None and {before, after} <= tokenizers.keys():
        return before, after
    return guessed_pair(tokenizers, context)[0]
