"""The corpus to compare on: the sample, or an upload and its columns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar

from viz.analysis.compare.totals import lines_of
from viz.analysis.corpus import MAX_BYTES, Columns, Corpus, read_corpus, sample_corpus
from viz.analysis.corpus.columns import corpus_of, settle
from viz.analysis.corpus.files import read_table
from viz.analysis.corpus.sources import SAMPLE_NOTE, uploaded_files
from viz.analysis.corpus.table import named_in_errors
from viz.core.errors import TokenizerError, quote
from viz.framework import Context, Pending, Upload
from viz.pages.compare.options import Options, work
from viz.progress import Progress

T = TypeVar("T")

# The upload, its name and its columns. A job is handed the upload's bytes. None is the sample.
Source = tuple[Upload, str, Columns] | None
ReadSource = tuple[bytes, str, Columns] | None


class SourceView(TypedDict):
    upload: str | None  # the name of the visitor's file, even while the sample is in its place
    isSample: bool
    mostBytes: int
    columns: list[str]
    text: list[str]  # the columns that are read
    group: str | None
    header: bool | None
    unit: str
    notes: list[str]
    sizeNote: list[str]
    error: str | None


def open_source(source: ReadSource) -> Corpus:
    return sample_corpus() if source is None else read_corpus(*source)


def _blank() -> SourceView:
    return SourceView(
        upload=None,
        isSample=False,
        mostBytes=MAX_BYTES,
        columns=[],
        text=[],
        group=None,
        header=None,
        unit="line",
        notes=[],
        sizeNote=[],
        error=None,
    )


def _describe(source: tuple[bytes, str, Columns], progress: Progress) -> SourceView:
    """Reads all of it. After a refusal, the columns can still be chosen again if they are known."""
    data, name, chosen = source
    found = _blank()
    found["header"] = chosen.header
    try:
        table = read_table(uploaded_files(data, name)[0], chosen.header)
        found["columns"], found["header"] = list(table.columns), table.header
        with named_in_errors(name):
            settled, _ = settle(table, chosen)
        found["text"], found["group"] = list(settled.text), settled.group
        corpus = corpus_of(table, chosen)
        size = 0
        for line in lines_of(corpus, progress):
            size += len(line.text)
            if size > 2 * MAX_BYTES:  # Parquet is compressed
                raise TokenizerError(
                    f"{quote(name)} holds more than {2 * MAX_BYTES:,} characters; "
                    "the command line takes a corpus of any size"
                )
        found["unit"], found["notes"] = corpus.unit, corpus.notes
        found["sizeNote"] = corpus.size_note()
    except TokenizerError as error:
        found["error"] = str(error)
    return found


@dataclass(frozen=True)
class ChosenCorpus:
    view: SourceView
    source: Source = None
    ready: bool = False  # it has been read, without a refusal

    @property
    def blocked(self) -> str | None:
        return None if self.view["isSample"] else "A link cannot hold a corpus that you uploaded."

    def run(self, context: Context, label: str, function: Callable[..., T], *args: Any) -> T:
        """`function(source, *args)`, in a worker unless the corpus is the small sample."""
        return work(context, label, self.source is None, function, self.source, *args)


def choose_corpus(options: Options, context: Context) -> ChosenCorpus:
    view = _blank()
    name = options.upload_name if options.upload else None
    if options.upload is None or options.sample:
        view.update({"upload": name, "isSample": True, "notes": [SAMPLE_NOTE]})
        return ChosenCorpus(view, ready=True)
    group = options.group_column if len(options.columns) == 1 else None
    columns = Columns(options.columns, None if group in options.columns else group, options.header)
    chosen = ChosenCorpus(view)
    try:
        source = (context.upload(options.upload), options.upload_name, columns)
        view = context.job("Reading the corpus", _describe, source).copy()
        chosen = ChosenCorpus(view, source, ready=view["error"] is None)
    except Pending:
        pass
    except TokenizerError as error:
        view["error"] = str(error)
    view["upload"] = name
    return chosen


def ready_corpus(options: Options, context: Context) -> ChosenCorpus:
    """For an action, which waits for the corpus and stops at its refusal."""
    chosen = choose_corpus(options, context)
    if error := chosen.view["error"]:
        raise TokenizerError(error)
    if not chosen.ready:
        raise Pending
    return chosen
