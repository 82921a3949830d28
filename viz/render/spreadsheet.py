"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    if isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("'", "\t", "\r", "\n"))
    ):
        return "'" + cell
    return cell


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """The rows, header first. Encode a download as `utf-8-sig`, or Excel misreads it."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()


def table_csv(table: "DataFrame") -> str:
    """A missing number is an empty cell."""
    body = table.astype(object).where(table.notna(), None).itertuples(index=False)
    return to_csv([table.columns, *body])
