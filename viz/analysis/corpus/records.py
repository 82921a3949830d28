"""Tables whose rows are records: JSON Lines, a JSON array, Parquet and DataFrames."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import filterfalse, islice, zip_longest
from typing import TYPE_CHECKING, Any

from viz.analysis.corpus.table import CorpusFile, Row, Table, check_width
from viz.core.errors import TokenizerError, quote

if TYPE_CHECKING:
    from pandas import DataFrame

_SURROGATE = re.compile("[\ud800-\udfff]")
_BATCH_ROWS = 256
_SURVEYED_ROWS = 10_000  # of a table whose rows all have the same fields
# Numbers stay as they were written: 1.50 is not 1.5 to a tokenizer.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)

Records = Callable[[], Iterable[tuple[int, object]]]


class _Counted:
    """Numbers the records of a source whose length is known, and tells how far it has got."""

    def __init__(self, read: Callable[[], Iterable[object]], length: int) -> None:
        self._read, self._length, self._number = read, max(length, 1), 0

    def records(self) -> Iterator[tuple[int, object]]:
        for number, record in enumerate(self._read(), 1):
            self._number = number
            yield number, record

    def table(self, name: str, unit: str, surveyed: int | None = None) -> Table:
        return _table(name, self.records, lambda: self._number / self._length, unit, surveyed)


def read_json(file: CorpusFile) -> Table:
    """One array, one table as pandas writes it, or else a record on each line."""
    first, *second = list(islice(filterfalse(str.isspace, file.table_lines()), 2)) or [""]
    is_spread_out = first.strip() == "{"
    if first.lstrip().startswith("[") or is_spread_out or (first and not second):
        value = _decode("".join(file.table_lines()), 1)
        items = _records_in(value)
        if items != [value] or is_spread_out:
            return _Counted(lambda: items, len(items)).table(file.name, "item")

    def records() -> Iterator[tuple[int, object]]:
        for number, line in enumerate(file.table_lines(), 1):
            if not line.isspace():
                yield number, _decode(line.rstrip(), number)

    return _table(file.name, records, file.share_read, "line")


def _records_in(value: object) -> list[object]:
    """The rows of a table that is one JSON value. Any other value is a single row."""
    match value:
        case list():
            return value
        case {"columns": list(names), "data": list(rows)}:  # pandas' orient="split"
            return [dict(zip(map(str, names), _cells(row), strict=False)) for row in rows]
        case {"schema": dict(), "data": list(rows)}:  # orient="table"
            return rows
        case dict() if value and all(map(str.isdecimal, value)):  # orient="index", or a Series
            return list(value.values())
        case dict() if value and all(isinstance(column, list) for column in value.values()):
            return [dict(zip(value, row, strict=True)) for row in zip_longest(*value.values())]
        case dict() if _is_by_column(value):  # pandas' default
            keys = dict.fromkeys(key for column in value.values() for key in column)
            return [{name: column.get(key) for name, column in value.items()} for key in keys]
    return [value]


def _cells(row: object) -> list[object]:
    return row if isinstance(row, list) else [row]


def _is_by_column(table: dict[str, Any]) -> bool:
    """`{"translation": {"en": ..., "fr": ...}}` is one row, and not one column."""
    columns = list(table.values())
    if not columns or not all(isinstance(column, dict) for column in columns):
        return False
    is_numbered = all(map(str.isdecimal, columns[0]))
    return is_numbered or (len(columns) > 1 and columns[0].keys() == columns[1].keys())


def _decode(text: str, line: int) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line, cause = line + error.lineno - 1, error.msg
    except RecursionError:
        cause = "Nested too deeply"
    raise TokenizerError(
        f"line {line} is not JSON ({cause}); a corpus is one array, or has an object on each line"
    )


def read_parquet(file: CorpusFile) -> Table:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise TokenizerError("Parquet needs the installed app; here, use CSV instead") from None
    damage = (ArrowException, ValueError, OverflowError, OSError)

    def records() -> Iterator[object]:
        with file.open() as stream:
            try:
                for batch in parquet.ParquetFile(stream).iter_batches(_BATCH_ROWS):
                    yield from batch.to_pylist()
            except damage as error:
                raise TokenizerError(f"it is damaged: {quote(str(error), 120)}") from None

    with file.open() as stream:
        try:
            length = parquet.ParquetFile(stream).metadata.num_rows
        except damage:
            raise TokenizerError("it is not a Parquet file, or is damaged or cut off") from None
    return _Counted(records, length).table(file.name, "row", _SURVEYED_ROWS)


def read_frame(frame: "DataFrame") -> Table:
    names = [str(column) for column in frame.columns]
    if len(set(names)) < len(names):
        raise TokenizerError("two of its columns have the same name")

    def records() -> Iterator[object]:
        for start in range(0, len(frame), 16 * _BATCH_ROWS):
            part = frame.iloc[start : start + 16 * _BATCH_ROWS]
            for cells in part.astype(object).where(part.notna(), None).to_numpy().tolist():
                yield dict(zip(names, cells, strict=True))

    return _Counted(records, len(frame)).table("the DataFrame", "row", _SURVEYED_ROWS)


def _table(
    name: str,
    records: Records,
    share_read: Callable[[], float],
    unit: str,
    surveyed: int | None = None,
) -> Table:
    """A first pass over the `surveyed` records, or all of them, finds the columns."""
    texts: dict[str, None] = {}
    lists: dict[str, None] = {}
    for number, record in islice(records(), surveyed):
        for key, value in _fields_of(record, unit, number).items():
            (lists if value is None else texts)[key] = None
        check_width(len(texts) + len(lists))
    if not texts:
        if lists:
            first = quote(next(iter(lists)))
            raise TokenizerError(f"{first} holds lists, and no field holds text")
        raise TokenizerError("there is no text in it")

    def rows() -> Iterator[Row]:
        for number, record in records():
            fields = _fields_of(record, unit, number)
            yield number, [fields.get(column) or "" for column in texts]

    notes = [f"Lists under {quote(key)} were left out." for key in lists]
    return Table(name, list(texts), rows, share_read, notes, unit)


def _fields_of(record: object, unit: str, number: int) -> dict[str, str | None]:
    try:
        fields = dict(_fields(record if isinstance(record, Mapping) else {"text": record}))
    except RecursionError:
        raise TokenizerError(f"{unit} {number} is nested too deeply") from None
    for key, value in fields.items():
        if half := _SURROGATE.search(key + (value or "")):
            raise TokenizerError(f"{unit} {number} has a lone surrogate, U+{ord(half[0]):04X}")
    return fields


def _fields(record: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str | None]]:
    """Each field as text, or None for a list. Nested objects give names like `translation.en`."""
    for key, value in record.items():
        name = f"{prefix}{key}"
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, Mapping):
            yield from _fields(value, f"{name}.")
        elif isinstance(value, bool):
            yield name, json.dumps(value)
        elif isinstance(value, Iterable):
            yield name, None
        else:
            yield name, "" if value is None else str(value)
