"""A corpus: groups of lines, such as one group for each language."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from viz.core.errors import TokenizerError, quote
from viz.ui.pages.compare_old_table import MAX_BYTES, Table, read_table

__all__ = ["MAX_BYTES", "Corpus", "group_table", "read_corpus", "sample_corpus", "usual_columns"]

MAX_GROUPS = 500
NO_GROUP = "(no group)"

_TEXT_NAMES = ("text", "sentence", "content")
_GROUP_NAMES = ("group", "language", "lang")
_NUMBERING_NAMES = ("id", "index", "#", "no", "no.", "row", "line")


@dataclass(frozen=True, eq=False)
class Corpus:
    groups: dict[str, list[str]]
    notes: tuple[str, ...]  # how the file was read, as sentences


def read_corpus(
    data: bytes, name: str, text_column: str | None = None, group_column: str | None = None
) -> Corpus:
    """Read a file's content. The ending of `name` gives the format."""
    return group_table(read_table(data, name), text_column, group_column)


@cache
def sample_corpus() -> Corpus:
    name = "sample_corpus.csv"
    note = (
        "This sample is model-written, and only for demonstration: ten sentences in eleven "
        "languages. Code and Numbers are not translations; they are as long as the English."
    )
    corpus = read_corpus((files("viz.analysis") / name).read_bytes(), name)
    return replace(corpus, notes=(note,))


def usual_columns(table: Table) -> tuple[str | None, str | None]:
    """The text column and the group column, where their names give them away."""
    text = _named(table.columns, _TEXT_NAMES)
    return text, _named(table.columns, _GROUP_NAMES) if text else None


def group_table(
    table: Table, text_column: str | None = None, group_column: str | None = None
) -> Corpus:
    """With no text column, given or usual, each column is a group."""
    notes = list(table.notes)
    for column in (text_column, group_column):
        _check_column(table, column)
    if text_column is None:
        text_column, usual_group = usual_columns(table)
        if text_column is None and group_column is not None:
            text_column = _only_other_column(table, group_column)
        group_column = group_column or usual_group
        if text_column is not None and len(table.columns) > 1:
            grouped = f", grouped by {quote(group_column)}" if group_column else ""
            notes.append(f"The text is the column {quote(text_column)}{grouped}.")

    if text_column is None:
        groups = _column_groups(table, notes)
    elif group_column is None:
        name = (PurePath(table.name).stem or "text") if table.plain else text_column
        groups = {name: table.columns[text_column]}
    else:
        groups = _row_groups(table, text_column, group_column)
        notes += _look_alikes(groups)

    sizes = {group: len(lines) - lines.count("") for group, lines in groups.items()}
    if not any(sizes.values()):
        raise TokenizerError(f"{quote(table.name)}: there is no text in the chosen columns")
    notes += [
        f"{quote(group)} has no text, and was left out." for group in sizes if not sizes[group]
    ]
    sizes = {group: size for group, size in sizes.items() if size}
    few, many = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    if sizes[few] != sizes[many]:
        notes.append(
            f"The groups differ in their lines of text ({sizes[many]:,} in {quote(many)}, "
            f"{sizes[few]:,} in {quote(few)}), so the premium also reflects their size."
        )
    return Corpus({group: groups[group] for group in sizes}, tuple(notes))


def _named(columns: Collection[str], names: Collection[str]) -> str | None:
    return next((column for name in names for column in columns if column.lower() == name), None)


def _check_column(table: Table, column: str | None) -> None:
    if column is None:
        return
    if table.plain:
        raise TokenizerError(
            f"{quote(table.name)} is read as plain text, which has no columns; "
            "a table's name ends in .csv, .tsv or .jsonl"
        )
    if column not in table.columns:
        known = ", ".join(quote(name) for name in list(table.columns)[:20])
        raise TokenizerError(f"{quote(table.name)} has no column {quote(column)}; it has {known}")


def _only_other_column(table: Table, group_column: str) -> str:
    others = [column for column in table.columns if column != group_column]
    if len(others) != 1:
        raise TokenizerError(f"{quote(table.name)}: a group column needs a text column too")
    return others[0]


def _column_groups(table: Table, notes: list[str]) -> dict[str, list[str]]:
    groups = dict(table.columns)
    first = next(iter(groups))
    # Left in, row numbers would become the baseline of every premium.
    numbering = first.lower() in _NUMBERING_NAMES and all(map(str.isdecimal, groups[first]))
    if numbering and len(groups) > 1:
        del groups[first]
        notes.append(f"The column {quote(first)} was left out as row numbers.")
    return groups


def _row_groups(table: Table, text_column: str, group_column: str) -> dict[str, list[str]]:
    if text_column == group_column:
        raise TokenizerError(f"{quote(text_column)} cannot be both the text and the group column")
    groups: dict[str, list[str]] = {}
    for group, line in zip(table.columns[group_column], table.columns[text_column], strict=True):
        groups.setdefault(group.strip() or NO_GROUP, []).append(line)
        if len(groups) > MAX_GROUPS:
            raise TokenizerError(
                f"{quote(table.name)}: the column {quote(group_column)} makes more groups "
                f"than the limit of {MAX_GROUPS}"
            )
    return groups


def _look_alikes(groups: Iterable[str]) -> Iterator[str]:
    """`EN` beside `en` is probably a slip, but only the user can say."""
    seen: dict[str, str] = {}
    for group in groups:
        first = seen.setdefault(unicodedata.normalize("NFKC", group).casefold().rstrip("."), group)
        if first != group:
            yield f"{quote(first)} and {quote(group)} are spelled differently, so are two groups."
