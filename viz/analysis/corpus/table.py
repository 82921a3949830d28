"""A corpus file, and the rows of text that each format makes of it."""

import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from viz.core.errors import TokenizerError, quote

MAX_LINE = 1_000_000  # characters; a line is traced in one piece
MAX_COLUMNS = 500
SAMPLE_ROWS = 100
_FENCE = re.compile(r"```\w*\s*")

Row = tuple[int, Sequence[str]]  # its number in the source, and its cells


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns, with every cell exactly as it was written."""

    name: str
    columns: Sequence[str]
    rows: Callable[[], Iterator[Row]]  # each call reads from the start; a cell for each column
    share_read: Callable[[], float]
    notes: Sequence[str] = ()
    unit: str = "line"
    plain: bool = False  # a text file: its one column has no name of its own
    header: bool | None = None  # whether the first row gave the names, where that is a choice

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The cells that are not blank among the first rows, by column."""
        rows = [cells for _, cells in islice(self.rows(), SAMPLE_ROWS)]
        return {
            column: [cells[index].strip() for cells in rows if cells[index].strip()]
            for index, column in enumerate(self.columns)
        }


class CorpusFile:
    """A file on disk or in memory, which can be read several times."""

    def __init__(self, name: str, content: Path | bytes) -> None:
        self.name = name
        self.size = len(content) if isinstance(content, bytes) else content.stat().st_size
        self._content = content
        self._reading: BinaryIO | None = None

    def open(self) -> BinaryIO:
        content = self._content
        self._reading = io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")
        return self._reading

    def share_read(self) -> float:
        if self._reading is None or self._reading.closed:
            return 0.0
        return self._reading.tell() / max(self.size, 1)

    def lines(self) -> Iterator[str]:
        """With their endings. Only CR and LF end a line; U+2028 and form feeds are text."""
        file = self.open()
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        read = 0
        with io.TextIOWrapper(file, encoding, newline="") as text:
            try:
                for line in text:
                    read += 1
                    yield line
            except UnicodeDecodeError as error:
                number = read + 1 + error.object.count(b"\n", 0, error.start)
                raise TokenizerError(
                    f"line {number} is not UTF-8 text; "
                    "save the file as UTF-8 (in Excel, as CSV UTF-8)"
                ) from None

    def table_lines(self) -> Iterator[str]:
        """The same, with a Markdown fence round a copied table made blank."""
        fenced = False
        for number, line in enumerate(self.lines()):
            is_fence = (fenced or number == 0) and _FENCE.fullmatch(line) is not None
            fenced = fenced or is_fence
            yield "\n" if is_fence else line


@contextmanager
def named_in_errors(name: str) -> Iterator[None]:
    try:
        yield
    except TokenizerError as error:
        raise TokenizerError(f"{quote(name, 120)}: {error}") from None
    except OSError as error:
        raise TokenizerError(f"{quote(name, 120)}: {error.strerror or error}") from None


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TokenizerError(f"it has more columns than the limit of {MAX_COLUMNS}")


def read_plain(file: CorpusFile) -> Table:
    def rows() -> Iterator[Row]:
        for number, line in enumerate(file.lines(), 1):
            if not line.isspace():
                yield number, (line.rstrip("\r\n"),)

    tabs = [cells[0].count("\t") for _, cells in islice(rows(), SAMPLE_ROWS)]
    notes = []
    if len(tabs) > 1 and len(set(tabs)) == 1 and tabs[0]:
        notes.append("Each line was read whole, with its tabs. For columns, name the file .tsv.")
    return Table(file.name, ["text"], rows, file.share_read, notes, plain=True)
