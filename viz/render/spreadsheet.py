"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import json
import math
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    if isinstance(cell, float) and math.isnan(cell):
        return None
    if isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("'", "\t", "\r", "\n"))
    ):
        return "'" + cell
    return cell


def exact(value: object) -> str:
    """A cell from which `json.loads` gets the very value. It never needs the apostrophe."""
    return json.dumps(value)


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """The rows, header first. A missing number is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()
