"""A corpus file as named columns of text, with every cell exactly as it was written."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from viz.core.errors import TokenizerError, quote

MAX_BYTES = 50 * 2**20
MAX_LINE = 1_000_000  # characters; a line is traced in one piece
MAX_COLUMNS = 500

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars"}
_SAMPLE_ROWS = 100
_TITLE_ROWS = 10
# Not `splitlines`, which also breaks at U+2028, form feeds and other characters of the text.
_LINE = re.compile(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*(?=[\r\n])', re.IGNORECASE)
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"]++|"")*+"(?![^\t\r\n])')
_SURROGATE = re.compile("[\ud800-\udfff]")

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: dict[str, list[str]]  # all of one length
    notes: tuple[str, ...] = ()
    plain: bool = False  # a text file: its one column has no name of its own


def read_table(data: bytes, name: str) -> Table:
    """Read a file by its name's ending: CSV, TSV, JSON Lines, or else a line of text each."""
    try:
        return _read(data, name)
    except TokenizerError as error:
        raise TokenizerError(f"{quote(name)}: {error}") from None


def _read(data: bytes, name: str) -> Table:
    if len(data) > MAX_BYTES:
        raise TokenizerError(f"the corpus is larger than the limit of {MAX_BYTES // 2**20} MB")
    suffix = PurePath(name).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".numbers", ".parquet"):
        raise TokenizerError(f"{suffix} files are not read; save it as CSV UTF-8")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TokenizerError(
            f"line {line} is not UTF-8 text; save the file as UTF-8 (in Excel, as CSV UTF-8)"
        ) from None

    if suffix in (".csv", ".tsv", ".tab"):
        table = _read_delimited(text, name, tab_separated=suffix != ".csv")
    elif suffix in (".jsonl", ".ndjson", ".json"):
        table = _read_json_lines(text, name)
    else:
        table = _read_plain(text, name)
    longest = max((len(cell) for cells in table.columns.values() for cell in cells), default=0)
    if not longest:
        raise TokenizerError("there is no text in it")
    if longest > MAX_LINE:
        raise TokenizerError(f"a line has {longest:,} characters, over the limit of {MAX_LINE:,}")
    return table


def _lines(text: str) -> Iterator[str]:
    return (line.group() for line in _LINE.finditer(text))


def _read_plain(text: str, name: str) -> Table:
    lines = [line.rstrip("\r\n") for line in _lines(text) if not line.isspace()]
    notes = []
    tabs = {line.count("\t") for line in lines[:_SAMPLE_ROWS]}
    if len(lines) > 1 and len(tabs) == 1 and tabs != {0}:
        notes.append("Each line was read whole, with its tabs. For columns, name the file .tsv.")
    return Table(name, {"text": lines}, tuple(notes), plain=True)


def _read_json_lines(text: str, name: str) -> Table:
    # Numbers stay as they were written: 1.50 is not 1.5 to a tokenizer.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    columns: dict[str, list[str]] = {}
    lists: dict[str, None] = {}
    count = 0
    for number, line in enumerate(_lines(text), 1):
        if line.isspace():
            continue
        if line.lstrip().startswith("["):
            raise TokenizerError(f"line {number} starts a list; JSON Lines has an object a line")
        try:
            record = decoder.decode(line)
            fields = dict(_fields(record if isinstance(record, dict) else {"text": record}))
        except (json.JSONDecodeError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "Nested too deeply"
            raise TokenizerError(
                f"line {number} is not JSON ({cause}); JSON Lines has a whole object on each line"
            ) from None
        for key, value in fields.items():
            if half := _SURROGATE.search(key + (value or "")):
                raise TokenizerError(f"line {number} has a lone surrogate, U+{ord(half[0]):04X}")
            if value is None:
                lists[key] = None
            else:
                cells = columns.setdefault(key, [])
                cells += [*[""] * (count - len(cells)), value]
        count += 1
        _check_width(len(columns) + len(lists))
    for cells in columns.values():
        cells += [""] * (count - len(cells))
    if lists and not columns:
        raise TokenizerError(f"{quote(next(iter(lists)))} holds lists, and no field holds text")
    return Table(name, columns, tuple(f"Lists under {quote(key)} were left out." for key in lists))


def _fields(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str | None]]:
    """Each field as text, or None for a list. Nested objects give names like `translation.en`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        elif isinstance(value, bool):
            yield prefix + key, json.dumps(value)
        else:
            yield prefix + key, None if isinstance(value, list) else str(value or "")


def _check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TokenizerError(f"it has more columns than the limit of {MAX_COLUMNS}")


def _read_delimited(text: str, name: str, tab_separated: bool) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    notes = []
    # Spreadsheets quote a TSV's cells as in CSV. Scripts do not, and then a quote is text.
    quoted = not tab_separated or '"' not in _QUOTED_TSV_CELL.sub("", text)
    if tab_separated and quoted and '"' in text:
        notes.append(
            "Quotation marks around whole cells were read as a spreadsheet's, not as text."
        )
    usual = "\t" if tab_separated else ","
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = _find_delimiter(text, usual, quoted)
    sample = _sample(text, delimiter, quoted)
    names = sample[_header_index(sample)][1] if sample else []
    if len(names) > 1 and delimiter != usual:
        notes.append(f"The columns are separated by {_DELIMITERS[delimiter]}.")
    if len(names) > 1 and names[1].startswith(" ") and not names[1].endswith(" "):
        notes.append("Spaces after each separator, as in the header, were not read as text.")
        delimiter += " "

    rows = list(_rows(text, delimiter, quoted))
    if not rows:
        return Table(name, {})
    start = _header_index(rows)
    columns = _columns(rows[start], rows[start + 1 :], notes)
    if start:
        notes.append(f"Line {rows[start][0]} is the header; what is above it was read as a title.")
    elif len(columns) == 1:  # nothing tells a lone column's header from a title or from text
        notes.append(f"The first line, {quote(next(iter(columns)))}, was read as the header.")
    return Table(name, columns, tuple(notes))


def _sample(text: str, delimiter: str, quoted: bool) -> list[Row]:
    return list(islice(_rows(text, delimiter, quoted, strict=False), _SAMPLE_ROWS))


def _rows(text: str, delimiter: str, quoted: bool, strict: bool = True) -> Iterator[Row]:
    """The rows that are not blank. The delimiter may end in a space."""
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter[0],
        skipinitialspace=delimiter.endswith(" "),
        quotechar='"' if quoted else None,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if not strict:
            return
        if "limit" in str(error):
            raise TokenizerError(
                f"line {line} has a cell over the limit of {MAX_LINE:,} characters, "
                "or a quotation mark that is never closed"
            ) from None
        raise TokenizerError(
            f"line {line} has a quotation mark that does not enclose a whole cell; "
            'put the cell in quotation marks and write those inside it as ""'
        ) from None


def _find_delimiter(text: str, usual: str, quoted: bool) -> str:
    """The one that makes the most regular table. `csv.Sniffer` is misled by prose and titles."""

    def regularity(delimiter: str) -> tuple[float, int, bool]:
        rows = _sample(text, delimiter, quoted)
        start = _header_index(rows)
        widths = [len(cells) for _, cells in rows[start:]]
        if max(widths, default=1) == 1:
            fit = 0.0  # one column, which beats only a misfit
        else:
            fit = widths.count(widths[0]) / len(widths)
            if widths[0] == 1 or (start and fit < 0.9):
                fit = -1.0  # punctuation in one column's text
        return fit, -start, delimiter == usual

    return max(_DELIMITERS, key=regularity)


def _header_index(rows: list[Row]) -> int:
    """Above the header, a title fills only the table's first column."""
    filled = [
        [index for index, cell in enumerate(cells) if cell.strip()]
        for _, cells in rows[:_SAMPLE_ROWS]
    ]
    first_column = min(filled, default=[0])[:1]
    start = next((index for index, row in enumerate(filled) if row != first_column), 0)
    # With no full row under it, that row is one line of a single column, not a header.
    below = [len(cells) for _, cells in rows[start + 1 : _SAMPLE_ROWS]]
    return start if start <= _TITLE_ROWS and max(below, default=0) > 1 else 0


def _columns(header: Row, rows: list[Row], notes: list[str]) -> dict[str, list[str]]:
    header_line, names = header[0], [name.strip() for name in header[1]]
    while not names[-1]:
        names.pop()
    _check_width(len(names))
    if not rows:
        raise TokenizerError(f"there is no text under the header on line {header_line}")
    for line, cells in rows:
        if any(map(str.strip, cells[len(names) :])):
            raise TokenizerError(
                f"line {line} has more cells than the {len(names)} that the header on line "
                f"{header_line} names; name every column, delete any title above the header, "
                "and put text that holds the separator in quotation marks"
            )
    columns: dict[str, list[str]] = {}
    for index, name in enumerate(names):
        cells = [row[index] if index < len(row) else "" for _, row in rows]
        if name in columns:
            raise TokenizerError(f"the header on line {header_line} names {quote(name)} twice")
        if name:
            columns[name] = cells
        elif index == 0 and all(map(str.isdecimal, cells)):
            notes.append("The first column, which has no name, was left out as row numbers.")
        elif any(map(str.strip, cells)):
            raise TokenizerError(
                f"column {index + 1} has text, but no name in the header on line {header_line}"
            )
    return columns
