"""How an uploaded corpus was read, as view data for `lib/corpus-columns.js`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypedDict

from viz.analysis.corpus import MAX_BYTES, Columns, Corpus, Line, read_corpus, with_progress
from viz.analysis.corpus.columns import settle
from viz.analysis.corpus.files import read_table
from viz.analysis.corpus.lines import MAX_GROUPS
from viz.analysis.corpus.sources import uploaded_files
from viz.analysis.corpus.table import named_in_errors
from viz.core.errors import TokenizerError, quote
from viz.progress import Progress, no_progress

_MOST_CHARACTERS = 2 * MAX_BYTES  # Parquet is compressed


class CorpusReading(TypedDict):
    columns: list[str]  # all that the table has
    textColumns: list[str]
    groupColumn: str | None
    header: bool | None  # whether the first row names the columns, where that is a choice
    groups: list[str]  # all of them, even if only one is read
    onlyGroup: str | None
    characters: int  # in the lines that are read
    unit: str  # what a line's number counts: "line", "row" or "item"
    notes: list[str]  # sentences on how it was read
    sizeNote: list[str]  # for premiums: the groups are not of one size
    lineBreakNote: list[str]  # for counts: they leave the line breaks out
    error: str | None


def describe_corpus(
    data: bytes, name: str, chosen: Columns, progress: Progress = no_progress
) -> CorpusReading:
    """Reads all of it. After a refusal, the columns can still be chosen again if they are known."""
    reading = CorpusReading(
        columns=[],
        textColumns=[],
        groupColumn=None,
        header=chosen.header,
        groups=[],
        onlyGroup=chosen.only_group,
        characters=0,
        unit="line",
        notes=[],
        sizeNote=[],
        lineBreakNote=[],
        error=None,
    )
    try:
        _add_columns(reading, data, name, chosen)
        whole = read_corpus(data, name, replace(chosen, only_group=None))
        corpus = whole if chosen.only_group is None else whole.only(chosen.only_group)
        try:
            reading["characters"] = sum(len(line.text) for line in _lines(corpus, progress))
        finally:
            reading["groups"] = list(whole.sizes)[:MAX_GROUPS]
        reading["unit"], reading["notes"] = corpus.unit, corpus.notes
        reading["sizeNote"], reading["lineBreakNote"] = corpus.size_note(), corpus.line_break_note()
    except TokenizerError as error:
        reading["error"] = str(error)
    return reading


def _add_columns(reading: CorpusReading, data: bytes, name: str, chosen: Columns) -> None:
    """Of several files, the first one's columns are on offer, and the choice applies to all."""
    for file in uploaded_files(data, name)[:1]:
        table = read_table(file, chosen.header)
        reading["columns"], reading["header"] = list(table.columns), table.header
        with named_in_errors(file.name):
            settled, _ = settle(table, chosen)
        reading["textColumns"], reading["groupColumn"] = list(settled.text), settled.group


def _lines(corpus: Corpus, progress: Progress) -> Iterator[Line]:
    size = 0
    for line in with_progress(corpus, "Reading", progress):
        size += len(line.text)
        if size > _MOST_CHARACTERS:
            raise TokenizerError(
                f"{quote(corpus.name)} holds more than {_MOST_CHARACTERS:,} characters; "
                "the command line takes a corpus of any size"
            )
        yield line
