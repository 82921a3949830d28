"""Whatever a caller holds, as a corpus."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

from viz.analysis.corpus.columns import Columns, corpus_of
from viz.analysis.corpus.files import corpus_of_files, open_path, read_table
from viz.analysis.corpus.lines import Corpus, Line
from viz.analysis.corpus.progress import with_progress
from viz.analysis.corpus.records import read_frame
from viz.analysis.corpus.table import CorpusFile, named_in_errors
from viz.core.errors import TokenizerError, quote

if TYPE_CHECKING:
    from pandas import DataFrame

CorpusSource: TypeAlias = (
    "Corpus | Mapping[str, Iterable[str] | PathLike[str]] | Iterable[str] | PathLike[str]"
    " | DataFrame"
)

MAX_BYTES = 50 * 2**20  # of an upload
ONLY_GROUP = "text"
# `lib/corpus-files.js` keeps several files as one: this line, a line of JSON with each file's name
# and size, and then their contents.
_JOINED = b"tokentrace: several files\n"
SAMPLE_NAME = "sample_corpus.csv"
SAMPLE_NOTE = (
    "This sample is model-written, and only for demonstration: ten sentences in eleven "
    "languages. Code and Numbers are not translations; they are as long as the English."
)


def open_corpus(source: CorpusSource, columns: Columns | None = None) -> Corpus:
    """A `str` is refused, as it could be a text or a path."""
    columns = columns or Columns()
    return _chosen_group(_open(source, columns), columns)


def _open(source: CorpusSource, columns: Columns) -> Corpus:
    if isinstance(source, Corpus):
        return source
    if isinstance(source, PathLike):
        return open_path(Path(source), columns)
    if _is_frame(source):
        with named_in_errors("the DataFrame"):
            table = read_frame(source)
        return corpus_of(table, columns)
    if isinstance(source, Mapping):
        return _from_groups(source)
    if isinstance(source, io.TextIOBase):
        corpus = _from_groups({ONLY_GROUP: (line.rstrip("\r\n") for line in source)})
        corpus.drops_line_breaks = True
        return corpus
    if isinstance(source, str | bytes) or not isinstance(source, Iterable):
        raise TokenizerError(
            "the corpus must be a mapping of groups to their lines, a list of lines, a DataFrame, "
            f"or a pathlib.Path to a file or folder, not {type(source).__name__}"
        )
    return _from_groups({ONLY_GROUP: source})


def texts_of(source: CorpusSource, label: str = "Reading") -> Iterator[str]:
    """The lines of all groups, with progress on a terminal. Here a `str` is one text."""
    if isinstance(source, str):
        return iter([source])
    return (line.text for line in with_progress(open_corpus(source), label))


def read_corpus(data: bytes, name: str, columns: Columns | None = None) -> Corpus:
    """An uploaded file, or several. The ending of a file's name gives its format."""
    columns = columns or Columns()
    files = uploaded_files(data, name)
    if len(files) == 1:
        corpus = corpus_of(read_table(files[0], columns.header), columns)
    else:
        corpus = corpus_of_files(name, files, columns)
    return _chosen_group(corpus, columns)


def _chosen_group(corpus: Corpus, columns: Columns) -> Corpus:
    return corpus if columns.only_group is None else corpus.only(columns.only_group)


def uploaded_files(data: bytes, name: str) -> list[CorpusFile]:
    if len(data) > MAX_BYTES:
        raise TokenizerError(
            f"{quote(name)} is larger than the page's limit of {MAX_BYTES // 2**20} MB; "
            "the command line takes a corpus of any size"
        )
    if not data.startswith(_JOINED):
        return [CorpusFile(name, data)]
    stream = io.BytesIO(data)
    stream.readline()
    try:
        listing = json.loads(stream.readline())
        return [CorpusFile(str(each["name"]), stream.read(each["size"])) for each in listing]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise TokenizerError(f"{quote(name)} is damaged; upload its files again") from None


def sample_bytes() -> bytes:
    return (resources.files("viz.analysis") / SAMPLE_NAME).read_bytes()


def sample_corpus() -> Corpus:
    return read_corpus(sample_bytes(), SAMPLE_NAME)


def _is_frame(source: object) -> TypeGuard["DataFrame"]:
    """Whoever holds a DataFrame has imported pandas, so others need not wait for it."""
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


def _from_groups(groups: Mapping[str, Iterable[object] | PathLike[str]]) -> Corpus:
    if not groups:
        raise TokenizerError("the corpus must be a mapping of one or more groups to their lines")
    for group, lines in groups.items():
        if isinstance(lines, str | bytes) or not isinstance(lines, Iterable | PathLike):
            raise TokenizerError(
                f"the group {quote(group)} must be a list of lines, not {type(lines).__name__}"
            )
    sizes = [len(lines) for lines in groups.values() if isinstance(lines, Sized)]
    total = sum(sizes) if len(sizes) == len(groups) else 0
    done = 0

    def read() -> Iterator[Line]:
        nonlocal done
        done = 0
        for group, lines in groups.items():
            for number, text in _numbered(lines):
                if not isinstance(text, str):
                    raise TokenizerError(
                        f"line {number} of {quote(group)} must be a string, "
                        f"not {type(text).__name__}"
                    )
                done += 1
                yield Line(group, number, text)

    return Corpus(
        read,
        groups=list(groups),
        share_read=lambda: done / total if total else None,
        drops_line_breaks=any(map(_is_text_file, groups.values())),
    )


def _is_text_file(lines: object) -> bool:
    return isinstance(lines, PathLike) and Path(lines).suffix.lower() == ".txt"


def _numbered(lines: Iterable[object] | PathLike[str]) -> Iterable[tuple[int, object]]:
    if isinstance(lines, PathLike):
        return ((line.number, line.text) for line in open_corpus(lines))
    return enumerate(lines, 1)
