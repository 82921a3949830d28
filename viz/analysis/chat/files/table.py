"""`viz.check_chats`: a table with a row for each conversation."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from viz.analysis.chat.files.check import CheckedFile, check_rows
from viz.analysis.chat.files.rows import rows_of_file, rows_of_frame, rows_of_items
from viz.analysis.chat.files.summary import checked_length, cut_findings, trained_tokens
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded
from viz.progress import Progress, terminal_progress

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = ("tokens", "trained", "findings", "line", "problem")


def check_chats(loaded: Loaded, conversations: object, max_length: object = None) -> "DataFrame":
    from pandas import DataFrame

    if not loaded.settings.chat_templates:
        raise TokenizerError("this tokenizer comes with no chat template")
    longest = checked_length(max_length)
    with terminal_progress("Checking") as progress:
        checked = _check(loaded, conversations, progress)
    # A row of the result lines up with the caller's own.
    index = conversations.index if isinstance(conversations, DataFrame) else None
    table = DataFrame(list(records(checked, longest)), index=index, columns=list(COLUMNS))
    return table.astype({"tokens": "int64", "trained": "int64", "line": "Int64"})


def _check(loaded: Loaded, conversations: object, progress: Progress) -> CheckedFile:
    from pandas import DataFrame

    if isinstance(conversations, str | os.PathLike):
        with opened(os.fspath(conversations)) as file:
            return check_rows(loaded, rows_of_file(file), progress=progress)
    if isinstance(conversations, DataFrame):
        return check_rows(loaded, rows_of_frame(conversations), progress=progress)
    if not isinstance(conversations, Iterable) or isinstance(conversations, Mapping | bytes):
        raise TokenizerError(
            "the conversations must be a path, an iterable or a DataFrame, "
            f"not {type(conversations).__name__}"
        )
    length = len(conversations) if isinstance(conversations, Sized) else None
    return check_rows(loaded, rows_of_items(conversations, length), progress=progress)


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise TokenizerError(f"cannot read {quote(path, 120)}: {cause}") from None
    with file:
        yield file


def records(checked: CheckedFile, max_length: int | None) -> Iterator[dict[str, object]]:
    for row in checked.rows:
        rules = [each.rule for each in (*row.kinds, *cut_findings(row, max_length))]
        values = (row.tokens, trained_tokens(row, max_length), list(dict.fromkeys(rules)))
        yield dict(zip(COLUMNS, (*values, row.line, row.problem), strict=True))
