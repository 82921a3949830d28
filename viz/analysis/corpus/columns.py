"""Which columns of a table are its text, and which one gives the groups."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath

from viz.analysis.corpus.lines import Corpus, Line
from viz.analysis.corpus.table import MAX_LINE, Table, named_in_errors
from viz.core.errors import TokenizerError, quote

NO_GROUP = "(no group)"

_TEXT_NAMES = ("text", "sentence", "content")
_GROUP_NAMES = ("group", "language", "lang")
_ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|idx|index|url|uuid|key)|#|no\.?|row|line)|.*[a-z]I[dD]")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*([eE][-+]?\d+)?%?")
# What a cell holds when it is not text: an address, a date, a hash, an id such as `doc_17`, a flag.
_NOT_TEXT = re.compile(
    r"(https?://|www\.)\S+|\d[\d/.-]{5,9}([ T][\d:.+Z-]+)?|[\da-f-]{32,}"
    r"|[a-z_.:-]*\d[\d_.:-]*|true|false",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[\w-]{1,20}", re.ASCII)


@dataclass(frozen=True)
class Columns:
    """A choice of columns. What is left open is worked out from the table."""

    text: tuple[str, ...] = ()  # with several, each is a group
    group: str | None = None
    header: bool | None = None  # whether a CSV's or TSV's first row names its columns


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_usual_name(name: str) -> bool:
    return name.lower() in _TEXT_NAMES + _GROUP_NAMES or bool(_ID_NAME.fullmatch(name))


def settle(table: Table, chosen: Columns) -> tuple[Columns, list[str]]:
    """The choice with its text columns filled in, and notes on what was assumed."""
    for column in (*chosen.text, chosen.group):
        if column is not None:
            _check_column(table, column)
    if chosen.group in chosen.text:
        raise TokenizerError(f"{quote(chosen.group)} cannot be both the text and the group column")
    notes: list[str] = []
    if not chosen.text:
        chosen = _usual_columns(table, chosen, notes)
    if chosen.group is not None and len(chosen.text) != 1:
        raise TokenizerError("a group column needs a text column too, and only one")
    return replace(chosen, header=table.header), notes


def corpus_of(table: Table, chosen: Columns) -> Corpus:
    with named_in_errors(table.name):
        columns, notes = settle(table, chosen)
    places = {column: table.columns.index(column) for column in columns.text}
    if table.plain:
        places = {PurePath(table.name).stem or "text": 0}
    group_at = None if columns.group is None else table.columns.index(columns.group)

    def read() -> Iterator[Line]:
        with named_in_errors(table.name):
            for number, cells in table.rows():
                for group, index in places.items():
                    text = cells[index]
                    if len(text) > MAX_LINE:
                        raise TokenizerError(
                            f"{table.unit} {number} has {len(text):,} characters, "
                            f"over the limit of {MAX_LINE:,}"
                        )
                    if group_at is not None:
                        group = cells[group_at].strip() or NO_GROUP
                    yield Line(group, number, text)

    return Corpus(
        read,
        name=table.name,
        groups=list(places) if group_at is None else [],
        notes=[*table.notes, *notes],
        unit=table.unit,
        share_read=table.share_read,
    )


def _usual_columns(table: Table, chosen: Columns, notes: list[str]) -> Columns:
    others = [column for column in table.columns if column != chosen.group]
    texts = _text_columns(table, others)
    usual_group = _named(others, _GROUP_NAMES)
    named = [c for c in others if usual_group or c in texts or not _is_key(table.sample[c])]
    text = _named(named, _TEXT_NAMES)
    if text is not None:
        group = chosen.group or usual_group
        if len(table.columns) > 1:
            grouped = f", grouped by {quote(group)}" if group else ""
            notes.append(f"The text is the column {quote(text)}{grouped}.")
        return Columns((text,), group)
    if left_out := [column for column in others if column not in texts]:
        listed = ", ".join(map(quote, left_out[:10])) + (", …" if left_out[10:] else "")
        notes.append(f"Left out as numbers, ids or labels, not text: {listed}.")
    return Columns(tuple(texts), chosen.group)


def _text_columns(table: Table, columns: list[str]) -> list[str]:
    """Those whose first rows hold text, or all of them if none does."""
    texts = [column for column in columns if _holds_text(column, table.sample[column])] or columns
    return [column for column in texts if not _holds_labels(table.sample[column])] or texts


def _holds_text(name: str, cells: list[str]) -> bool:
    if not cells:  # it may have text further down
        return True
    if all(is_number(cell) or _NOT_TEXT.fullmatch(cell) for cell in cells):
        return False
    # `id` is also the code for Indonesian, so the name alone does not decide.
    return not (_ID_NAME.fullmatch(name) and all(_is_code(cell) for cell in cells))


def _is_key(cells: list[str]) -> bool:
    """A column called `Sentence` may only number the sentences, or hold their ids."""
    if all(map(str.isdecimal, cells)):
        return cells == sorted(cells, key=lambda cell: (len(cell), cell))
    return all(_NOT_TEXT.fullmatch(cell) and not is_number(cell) for cell in cells)


def _is_code(cell: str) -> bool:
    return cell.isascii() and " " not in cell and not cell.isalpha()


def _holds_labels(cells: list[str]) -> bool:
    """A few short words that repeat, such as `train` and `test`."""
    return len(cells) >= 5 * len(set(cells)) > 0 and all(map(_LABEL.fullmatch, cells))


def _named(columns: Collection[str], names: Collection[str]) -> str | None:
    return next((column for name in names for column in columns if column.lower() == name), None)


def _check_column(table: Table, column: str) -> None:
    if table.plain:
        raise TokenizerError(
            "it is read as plain text, which has no columns; "
            "a table's name ends in .csv, .tsv, .jsonl or .parquet"
        )
    if column not in table.columns:
        known = ", ".join(quote(name) for name in table.columns[:20])
        raise TokenizerError(f"it has no column {quote(column)}; it has {known}")
