"""Which columns of a table are its text, and which one gives the groups."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from viz.analysis.corpus.lines import Corpus, Line
from viz.analysis.corpus.table import MAX_LINE, Table, named_in_errors
from viz.analysis.wording import listed
from viz.core.errors import TokenizerError, quote

NO_GROUP = "(no group)"

_TEXT_NAMES = ("text", "sentence", "content")
_GROUP_NAMES = ("group", "language", "lang")
# These give the groups only where their cells are short, as a language's name or code is.
_LANGUAGE_NAME = re.compile(r"(.*[ _.-])?(lang|language|locale)([ _.-]?(code|id|name))?|iso.*")
_LANGUAGE_CODE = re.compile(r"[a-z]{2}|[a-z]{2,3}[_-]([A-Z]{2}|[A-Z][a-z]{3})")
_LONGEST_GROUP_NAME = 40
_ROW_INDEX = re.compile(r"__index_level_\d+__|Unnamed: 0")  # as pandas saves one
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
    only_group: str | None = None  # the one group whose lines are read

    @classmethod
    def from_options(
        cls,
        text: tuple[str, ...],
        group: str | None,
        header: bool | None,
        only_group: str | None = None,
    ) -> "Columns":
        """A page's options, less a group column that does not go with its text columns."""
        fits = len(text) == 1 and group not in text
        return cls(text, group if fits else None, header, only_group)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_usual_name(name: str) -> bool:
    return name.lower() in _TEXT_NAMES + _GROUP_NAMES or bool(_ID_NAME.fullmatch(name))


def settle(table: Table, chosen: Columns) -> tuple[Columns, list[str]]:
    """The choice with its text columns filled in, and sentences on how the table is read."""
    for column in (*chosen.text, chosen.group):
        if column is not None:
            _check_column(table, column)
    if chosen.group in chosen.text:
        raise TokenizerError(f"{quote(chosen.group)} cannot be both the text and the group column")
    left_out: list[str] = []
    if not chosen.text:
        chosen, left_out = _usual_columns(table, chosen)
    if chosen.group is not None and len(chosen.text) != 1:
        raise TokenizerError("a group column needs a text column too, and only one")
    notes = [_how_it_was_read(chosen)] if len(table.columns) > 1 else []
    return replace(chosen, header=table.header), notes + left_out


def _how_it_was_read(chosen: Columns) -> str:
    if len(chosen.text) > 1:
        return f"Each of these columns is a group: {_listed(chosen.text)}."
    grouped = f", grouped by {quote(chosen.group)}" if chosen.group else ""
    return f"The text is the column {quote(chosen.text[0])}{grouped}."


def _listed(columns: Sequence[str]) -> str:
    return listed([quote(column) for column in columns], limit=6)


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
        drops_line_breaks=table.plain,
    )


def _usual_columns(table: Table, chosen: Columns) -> tuple[Columns, list[str]]:
    """The likeliest text and group columns, and notes on the columns that are not read."""
    others = [column for column in table.columns if column != chosen.group]
    texts = _text_columns(table, others)
    usual_group = _named(others, _GROUP_NAMES)
    named = [c for c in others if usual_group or c in texts or not _is_key(table.sample[c])]
    if text := _named(named, _TEXT_NAMES):
        group = chosen.group or usual_group or _language_column(table, [text])
        return Columns((text,), group), []

    group, notes = chosen.group, []
    if group is None and (group := _language_column(table, texts)):
        others.remove(group)
        texts = _text_columns(table, others)
        if texts[1:]:
            notes.append(f"Not read, as only one column can be grouped: {_listed(texts[1:])}.")
        others, texts = [column for column in others if column not in texts[1:]], texts[:1]
    if left_out := [column for column in others if column not in texts]:
        notes.append(f"Left out as numbers, ids or labels, not text: {_listed(left_out)}.")
    return Columns(tuple(texts), group), notes


def _language_column(table: Table, texts: list[str]) -> str | None:
    """The column that says which language or group each row's text is in, if there is one."""
    candidates = {
        column: cells
        for column, cells in table.sample.items()
        if texts != [column] and cells and max(map(len, cells)) <= _LONGEST_GROUP_NAME
    }
    by_name = [column for column in candidates if _LANGUAGE_NAME.fullmatch(column.lower())]
    by_cells = [
        column
        for column, cells in candidates.items()
        if column not in texts and all(map(_LANGUAGE_CODE.fullmatch, cells))
    ]
    usual = _named(candidates, _GROUP_NAMES)
    # A table with `source_lang` and `target_lang` has no one language for a row.
    return usual or next((found[0] for found in (by_name, by_cells) if len(found) == 1), None)


def _text_columns(table: Table, columns: list[str]) -> list[str]:
    """Those whose first rows hold text, or all of them if none does."""
    texts = [column for column in columns if _holds_text(column, table.sample[column])] or columns
    has_sentences = any(_holds_sentences(table.sample[column]) for column in texts)
    return [c for c in texts if not _holds_labels(table.sample[c], has_sentences)] or texts


def _holds_text(name: str, cells: list[str]) -> bool:
    if _ROW_INDEX.fullmatch(name):
        return False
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


def _holds_sentences(cells: list[str]) -> bool:
    """Three words a cell, or as many bytes as that takes in a script without spaces."""
    text = " ".join(cells)
    return bool(cells) and max((text.count(" ") + 1) / 3, len(text.encode()) / 30) >= len(cells)


def _holds_labels(cells: list[str], beside_sentences: bool) -> bool:
    """Short words that repeat, such as `train` and `test`, or that stand beside sentences."""
    if not cells or not all(map(_LABEL.fullmatch, cells)):
        return False
    return len(cells) >= 5 * len(set(cells)) or (beside_sentences and len(cells) > 1)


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
