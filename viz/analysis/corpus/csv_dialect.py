"""How a CSV or TSV file separates and quotes its cells, and where its table starts."""

import csv
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from viz.analysis.corpus.table import MAX_LINE, SAMPLE_ROWS, CorpusFile, Row
from viz.core.errors import TokenizerError

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars"}
_TITLE_ROWS = 10
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*[\r\n]', re.IGNORECASE)
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"]++|"")*+"(?![^\t\r\n])')
_LIMIT_LOCK = threading.Lock()


def _next_row(reader: Iterator[list[str]]) -> list[str] | None:
    """The csv module's limit on a cell is the whole process's, so it is put back at once."""
    with _LIMIT_LOCK:
        usual = csv.field_size_limit(MAX_LINE)
        try:
            return next(reader, None)
        finally:
            csv.field_size_limit(usual)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quoted: bool
    spaced: bool = False  # spaces after a delimiter are not text
    skipped: int = 0  # lines before the first row

    def rows(self, file: CorpusFile, strict: bool = True) -> Iterator[Row]:
        """The rows that are not blank, each with the line that it starts on."""
        reader = csv.reader(
            islice(file.table_lines(), self.skipped, None),
            delimiter=self.delimiter,
            skipinitialspace=self.spaced,
            quotechar='"' if self.quoted else None,
            strict=strict,
        )
        line = self.skipped + 1
        try:
            while (cells := _next_row(reader)) is not None:
                if any(map(str.strip, cells)):
                    yield line, cells
                line = self.skipped + reader.line_num + 1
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

    def sample(self, file: CorpusFile, strict: bool = False) -> list[Row]:
        return list(islice(self.rows(file, strict), SAMPLE_ROWS))


def find_dialect(file: CorpusFile, usual: str, notes: list[str]) -> Dialect:
    """`usual` is the delimiter that the file's name suggests."""
    # Spreadsheets quote a TSV's cells as in CSV. Scripts do not, and then a quote is text.
    quoted = usual != "\t" or _has_only_quoted_cells(file)
    if quoted and usual == "\t":
        notes.append(
            "Quotation marks around whole cells were read as a spreadsheet's, not as text."
        )
    if hint := _EXCEL_HINT.match(next(file.table_lines(), "")):
        dialect = Dialect(hint[1], quoted, skipped=1)
    else:
        # `csv.Sniffer` is misled by prose and titles.
        dialect = max(
            (Dialect(delimiter, quoted) for delimiter in _DELIMITERS),
            key=lambda each: (_regularity(each.sample(file)), each.delimiter == usual),
        )
    sample = dialect.sample(file)
    names = sample[table_start(sample)][1] if sample else []
    if len(names) > 1 and dialect.delimiter != usual:
        notes.append(f"The columns are separated by {_DELIMITERS[dialect.delimiter]}.")
    if len(names) > 1 and names[1].startswith(" ") and not names[1].endswith(" "):
        notes.append("Spaces after each separator, as in the header, were not read as text.")
        dialect = replace(dialect, spaced=True)
    return dialect


def _has_only_quoted_cells(file: CorpusFile) -> bool:
    """Whether a TSV has quotation marks, and each is part of a well-quoted cell."""
    found = False
    row: list[str] = []
    marks = size = 0
    for line in file.table_lines():
        row.append(line)
        marks += line.count('"')
        size += len(line)
        if marks % 2:  # a cell goes on in the next line
            if size > 2 * MAX_LINE:
                return False
            continue
        if marks and '"' in _QUOTED_TSV_CELL.sub("", "".join(row)):
            return False
        found = found or marks > 0
        row, marks, size = [], 0, 0
    return found and not row


def _regularity(rows: list[Row]) -> tuple[float, int]:
    """Greater for rows that look more like a table."""
    start = table_start(rows)
    widths = [len(cells) for _, cells in rows[start:]]
    if max(widths, default=1) == 1:
        return 0.0, -start  # one column, which beats only a misfit
    fit = widths.count(widths[0]) / len(widths)
    if widths[0] == 1 or (start and fit < 0.9):
        return -1.0, -start  # punctuation in one column's text
    return fit, -start


def table_start(rows: list[Row]) -> int:
    """The index of the first row that is no title. A title fills only the first column."""
    filled = [[index for index, cell in enumerate(cells) if cell.strip()] for _, cells in rows]
    first_column = min(filled, default=[0])[:1]
    start = next((index for index, row in enumerate(filled) if row != first_column), 0)
    # With no full row under it, that row is one line of a single column, not a header.
    below = [len(cells) for _, cells in rows[start + 1 :]]
    return start if start <= _TITLE_ROWS and max(below, default=0) > 1 else 0
