"""The corpus to compare on: the sample, or an upload and its columns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar

from viz.analysis.corpus import MAX_BYTES, Columns, Corpus, read_corpus, sample_corpus
from viz.core.errors import TokenizerError
from viz.framework import Context, Upload
from viz.pages.compare.compared import Shared, drawn_anyway
from viz.pages.compare.options import Options
from viz.render.corpus_reading import CorpusReading, describe_corpus

T = TypeVar("T")

# The upload, its name and its columns. A job is handed the upload's bytes. None is no upload.
Source = tuple[Upload, str, Columns] | None
ReadSource = tuple[bytes, str, Columns] | None

_SAMPLE_CHARACTERS = 6_000
_SAMPLE_RESULT_BYTES = 2**20


class SourceView(TypedDict):
    upload: str | None  # the name of the visitor's file, even while it is set aside
    inUse: bool
    mostBytes: int
    reading: CorpusReading | None  # None until an upload that is in use has been read


def open_source(source: ReadSource) -> Corpus:
    return sample_corpus() if source is None else read_corpus(*source)


@dataclass(frozen=True)
class ChosenCorpus:
    view: SourceView
    source: Source = None
    ready: bool = False  # it has been read, without a refusal

    @property
    def blocked(self) -> str | None:
        return "A link cannot hold a corpus that you uploaded." if self.view["inUse"] else None

    def run(self, context: Context, label: str, function: Callable[..., T], *args: Any) -> T:
        """`function(source, *args)`, which goes once through the upload or the sample."""
        if self.source is not None:
            return context.run(label, function, self.source, *args)
        size, memory = _SAMPLE_CHARACTERS, _SAMPLE_RESULT_BYTES
        return context.run(label, function, None, *args, characters=size, memory=memory)


def choose_corpus(options: Options, context: Context, page: Shared) -> ChosenCorpus:
    """For a view. A refusal becomes the page's error."""
    chosen = ChosenCorpus(_source_view(options))
    with drawn_anyway(page, context):
        chosen = _read(options, context)
        _raise_refusal(chosen)
    return chosen


def ready_corpus(options: Options, context: Context) -> ChosenCorpus:
    """For an action, which waits for the corpus and stops at its refusal."""
    chosen = _read(options, context)
    _raise_refusal(chosen)
    return chosen


def _source_view(options: Options) -> SourceView:
    return SourceView(
        upload=options.upload_name if options.upload else None,
        inUse=options.upload is not None and not options.sample,
        mostBytes=MAX_BYTES,
        reading=None,
    )


def _read(options: Options, context: Context) -> ChosenCorpus:
    view = _source_view(options)
    if options.upload is None or options.sample:
        return ChosenCorpus(view, ready=True)
    columns = Columns.from_options(options.columns, options.group_column, options.header)
    source = (context.upload(options.upload), options.upload_name, columns)
    reading = view["reading"] = context.run("Reading the corpus", describe_corpus, *source)
    return ChosenCorpus(view, source, ready=reading["error"] is None)


def _raise_refusal(chosen: ChosenCorpus) -> None:
    reading = chosen.view["reading"]
    if reading and reading["error"]:
        raise TokenizerError(reading["error"])
