"""`viz.check_chats`: a table with a row for each conversation."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING

from viz.analysis.chat.files.check import check_rows
from viz.analysis.chat.files.rows import Rows, opened, rows_of_file, rows_of_frame, rows_of_items
from viz.analysis.chat.files.summary import COLUMNS, checked_length, records
from viz.analysis.chat.templates import choose_template
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.progress import terminal_progress

if TYPE_CHECKING:
    from pandas import DataFrame


def check_chats(
    loaded: Loaded, conversations: object, max_length: object = None, template: str | None = None
) -> "DataFrame":
    from pandas import DataFrame, Series

    choose_template(loaded.settings, template, has_tools=False)  # no stand-in, as in `tok.chat`
    longest = checked_length(max_length)
    with _rows_of(conversations) as rows, terminal_progress("Checking") as progress:
        checked = check_rows(loaded, rows, template, progress=progress)
    # A row of the result lines up with the caller's own.
    index = conversations.index if isinstance(conversations, DataFrame | Series) else None
    table = DataFrame(list(records(checked, longest)), index=index, columns=list(COLUMNS))
    return table.astype({"tokens": "int64", "trained": "int64", "line": "Int64"})


@contextmanager
def _rows_of(conversations: object) -> Iterator[Rows]:
    from pandas import DataFrame

    if isinstance(conversations, str | os.PathLike):
        with opened(os.fspath(conversations)) as file:
            yield rows_of_file(file)
    elif isinstance(conversations, DataFrame):
        yield rows_of_frame(conversations)
    elif isinstance(conversations, Iterable) and not isinstance(conversations, Mapping | bytes):
        length = len(conversations) if isinstance(conversations, Sized) else None
        yield rows_of_items(conversations, length)
    else:
        raise TokenizerError(
            "the conversations must be a path, an iterable or a DataFrame, "
            f"not {type(conversations).__name__}"
        )
