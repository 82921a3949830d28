"""A corpus from a file, whose name gives its format, or from a folder of files."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath, PurePosixPath

from viz.analysis.corpus.columns import Columns, corpus_of
from viz.analysis.corpus.csv_files import read_delimited
from viz.analysis.corpus.lines import Corpus, Line
from viz.analysis.corpus.records import read_json, read_parquet
from viz.analysis.corpus.table import CorpusFile, Table, named_in_errors, read_plain
from viz.core.errors import TokenizerError, quote

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "desktop")


def read_table(file: CorpusFile, header: bool | None = None) -> Table:
    suffix = PurePath(file.name).suffix.lower()
    with named_in_errors(file.name):
        if suffix in _SPREADSHEETS:
            raise TokenizerError(f"{suffix} files are not read; save it as CSV UTF-8")
        if suffix == ".parquet":
            return read_parquet(file)
        if suffix in (".csv", ".tsv", ".tab"):
            return read_delimited(file, "," if suffix == ".csv" else "\t", header)
        if suffix in (".jsonl", ".ndjson", ".json"):
            return read_json(file)
        return read_plain(file)


def open_path(path: Path, columns: Columns) -> Corpus:
    if path.is_dir():
        return corpus_of_files(path.resolve().name, _files_in(path), columns)
    with named_in_errors(str(path)):
        # A pipe can be read only once, and finding a table's shape takes several looks.
        file = CorpusFile(path.name, path if path.is_file() else path.read_bytes())
    return corpus_of(read_table(file, columns.header), columns)


def corpus_of_files(name: str, files: Iterable[CorpusFile], columns: Columns) -> Corpus:
    """A group for each file or subfolder. A table that has several groups keeps them."""
    return _Folder(name, files, columns).corpus()


def _files_in(folder: Path) -> Iterator[CorpusFile]:
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in place.parts):
            yield CorpusFile(place.as_posix(), path)


class _Folder:
    def __init__(self, name: str, files: Iterable[CorpusFile], columns: Columns) -> None:
        self._name = name
        self._notes: list[str] = []
        self._parts: list[tuple[str | None, Corpus, int]] = []  # group, lines, size in bytes
        self._bytes_done = 0
        self._reading = 0
        for file in files:
            self._add(file, columns)

    def _add(self, file: CorpusFile, columns: Columns) -> None:
        name, place = file.name, PurePosixPath(file.name)
        with named_in_errors(name):
            if place.stem.lower() in _ABOUT_THE_FOLDER or _is_binary(file):
                self._notes.append(f"{quote(name)} is not part of the text, and was left out.")
                return
        table = read_table(file, columns.header)
        if table.plain and not table.sample["text"]:
            self._notes.append(f"{quote(name)} has no text, and was left out.")
            return
        part = corpus_of(table, columns)
        self._notes += [note for note in part.notes if note not in self._notes]
        group = place.parts[0] if len(place.parts) > 1 else name.removesuffix(".txt")
        if not table.plain and len(place.parts) == 1:
            group = place.stem
        self._parts.append((group if len(part.sizes) == 1 else None, part, file.size))

    def corpus(self) -> Corpus:
        return Corpus(
            self._read,
            name=self._name,
            notes=self._notes,
            share_read=self._share_read,
            drops_line_breaks=any(part.drops_line_breaks for _, part, _ in self._parts),
        )

    def _read(self) -> Iterator[Line]:
        self._bytes_done = 0
        for index, (group, part, size) in enumerate(self._parts):
            self._reading = index
            for line in part:
                yield line if group is None else Line(group, line.number, line.text)
            self._bytes_done += size

    def _share_read(self) -> float:
        _, part, size = self._parts[self._reading]
        done = self._bytes_done + size * (part.share_read() or 0)
        return done / sum(size for _, _, size in self._parts)


def _is_binary(file: CorpusFile) -> bool:
    with file.open() as stream:
        start = stream.read(1024)
    return not file.name.lower().endswith(".parquet") and "\0" in start.decode(
        json.detect_encoding(start), errors="replace"
    )
