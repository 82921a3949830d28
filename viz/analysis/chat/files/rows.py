"""The rows of a training file, a DataFrame or an iterable. None is kept once it has been read."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from viz.analysis.chat.conversation import plain
from viz.analysis.chat.files.json_values import json_values
from viz.analysis.chat.request import Document, parse, request_from, usual_form
from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION, Json
from viz.core.errors import TokenizerError, quote

if TYPE_CHECKING:
    from pandas import DataFrame

_BATCH_ROWS = 256
_HEAD = 4096  # characters that tell a file's layout
_TRIED_ROWS = 20
# An array whose items are rows, and not the messages of one.
_ARRAY_OF_ROWS = re.compile(r'\s*\[\s*(?:\[|\{(?![^\[{}]*"(?:role|from)"\s*:))')
_INDENTED = re.compile(r"\s*[{\[]\s*\n")


class Row(NamedTuple):
    value: Json  # what the row holds, or its text if that is not yet read
    line: int | None = None  # where it starts, in a file of text
    is_text: bool = False

    def parsed(self) -> Json:
        if not self.is_text:
            return plain(self.value, "the row")
        if re.search("[\udc80-\udcff]", self.value):
            raise TokenizerError("it is not UTF-8 text")
        return parse(self.value)

    def document(self) -> Document:
        """The row as a request in the usual form. A finished example has no generation prompt."""
        value = self.parsed()
        if isinstance(value, dict) and "role" in value:
            raise TokenizerError("this is one message, where a conversation was expected")
        return usual_form(value) | {"add_generation_prompt": False}


@dataclass(frozen=True)
class Rows:
    items: Iterable[Row]
    share_read: Callable[[], float | None] = lambda: None


def rows_of_file(file: BinaryIO) -> Rows:
    """JSON Lines, JSON or Parquet, known by its content."""
    size = max(file.seek(0, io.SEEK_END), 1)
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if start == b"PAR1":
        return _parquet_rows(file)
    return Rows(_text_rows(file, json.detect_encoding(start)), lambda: file.tell() / size)


def _text_rows(file: BinaryIO, encoding: str) -> Iterator[Row]:
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(file, encoding, errors)
    try:
        head = text.read(_HEAD)
        text.seek(0)
        if (is_array := bool(_ARRAY_OF_ROWS.match(head))) or _INDENTED.match(head):
            yield from (Row(*value) for value in json_values(text, is_array))
        else:
            yield from _lines(text)
    finally:
        if not file.closed:
            text.detach()  # or it would close the caller's file


def _lines(text: io.TextIOBase) -> Iterator[Row]:
    number = 0
    while line := text.readline(MAX_CONVERSATION + 2):
        number += 1
        rest = line
        while len(rest) > MAX_CONVERSATION and not rest.endswith("\n"):  # it will be refused
            rest = text.readline(MAX_CONVERSATION + 2)
        if not line.isspace() and not line.startswith("```"):
            yield Row(line, number, is_text=True)


def _parquet_rows(file: BinaryIO) -> Rows:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise TokenizerError("Parquet needs the installed app. Save the file as JSONL") from None
    faults = (ArrowException, OSError, ValueError, OverflowError)
    try:
        table = parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    except faults:
        raise TokenizerError("the Parquet file is damaged or cut off") from None

    def records() -> Iterator[object]:
        try:
            for batch in table.iter_batches(_BATCH_ROWS):
                yield from batch.to_pylist()
        except faults as error:
            raise TokenizerError(f"the Parquet file is damaged: {quote(str(error), 120)}") from None

    return rows_of_items(records(), table.metadata.num_rows)


def rows_of_frame(frame: "DataFrame") -> Rows:
    def records() -> Iterator[object]:
        for start in range(0, len(frame), _BATCH_ROWS):
            part = frame.iloc[start : start + _BATCH_ROWS].astype(object)
            yield from part.where(part.notna(), None).to_dict("records")

    return rows_of_items(map(_without_arrays, records()), len(frame))


def _without_arrays(value: Json) -> Json:
    """pandas reads Parquet's lists as NumPy arrays."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {key: _without_arrays(item) for key, item in value.items()}
    return [*map(_without_arrays, value)] if isinstance(value, list) else value


def rows_of_items(items: Iterable[object], length: int | None) -> Rows:
    read = 0

    def rows() -> Iterator[Row]:
        nonlocal read
        for item in items:
            read += 1
            yield Row(
                item.tolist() if hasattr(item, "tolist") else item, None, isinstance(item, str)
            )

    return Rows(rows(), lambda: read / length if length else None)


def holds_conversations(file: BinaryIO) -> bool:
    """Whether a file that is not one request is made of rows, even of a kind that we lack."""
    records = 0
    for row in islice(rows_of_file(file).items, _TRIED_ROWS):
        with suppress(TokenizerError):
            value = row.parsed()
            is_record = isinstance(value, dict) and not {"role", "from"} & value.keys()
            records += is_record
            if records > 1 or request_from(row.document()):
                return True
    return False


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise TokenizerError(f"cannot read {quote(path, 120)}: {cause}") from None
    with file:
        yield file
