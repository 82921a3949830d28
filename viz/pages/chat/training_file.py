"""A training file on the Chat page: its summary, and one of its rows as a conversation."""

import json
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import TypedDict

from viz.analysis.chat.files.check import CheckedFile, check_rows
from viz.analysis.chat.files.rows import rows_of_file
from viz.core.errors import TokenizerError
from viz.framework import Context, check_length, option
from viz.loading import Loaded
from viz.pages.chat.options import Conversation, Options
from viz.progress import Progress
from viz.render.chat_file import FileView, file_view
from viz.workers import Failed

# What a row of the result costs to keep, and how many take as long to sum up as a character does
# to trace.
_BYTES_PER_ROW = 400
_ROWS_PER_CHARACTER = 2


class FileFailure(TypedDict):
    error: str


def summary_of_file(loaded: Loaded, options: Options, context: Context) -> FileView | FileFailure:
    """The file is checked once, and only summed up again for another maximum length."""
    assert options.file
    conversation = Conversation.of(options)
    try:
        upload = context.upload(options.file)
        arguments = (loaded, upload, conversation.template, conversation.marker)
        checked = context.run("Checking the training file", _check, *arguments)
    except Failed:
        raise
    except TokenizerError as error:
        return FileFailure(error=str(error))
    rows = len(checked.rows)
    return context.run(
        "Summing up the training file",
        file_view,
        checked,
        options.max_length,
        characters=rows // _ROWS_PER_CHARACTER,
        memory=rows * _BYTES_PER_ROW,
    )


def _check(
    loaded: Loaded, data: bytes, template: str | None, marker: str | None, progress: Progress
) -> CheckedFile:
    return check_rows(loaded, rows_of_file(BytesIO(data)), template, marker, progress)


@dataclass(frozen=True)
class WantedRow:
    number: int = option(1, least=1)


def open_row(options: Options, context: Context, wanted: WantedRow) -> str:
    """The row as a request for the editor, or as it stands if it cannot be read as one."""
    if not options.file:
        raise TokenizerError("No training file is open.")
    return context.run("Finding the row", _row, context.upload(options.file), wanted.number)


def _row(data: bytes, number: int) -> str:
    row = next(islice(rows_of_file(BytesIO(data)).items, number - 1, None), None)
    if row is None:
        raise TokenizerError(f"The file has no row {number:,}.")
    try:
        text = json.dumps(row.document(), ensure_ascii=False)
    except TokenizerError:
        text = row.value.strip() if row.is_text else json.dumps(row.value, default=str)
    check_length(text)
    return text.encode(errors="replace").decode()
