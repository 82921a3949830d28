"""What a student's BPE trainer returns or writes: merges, perhaps with a vocabulary.

`printed.py` reads what Python prints, `merge_files.py` the files with a merge on each line, and
`shapes.py` the values themselves. `formats/course_merges.py` makes a tokenizer of the result.
"""

import os
from pathlib import Path

from viz.core.errors import TokenizerError
from viz.loading import json_text, wrong_files
from viz.loading.coursework import merge_files, printed
from viz.loading.coursework.shapes import Coursework, Merges, from_value
from viz.loading.files import MAX_FILE_BYTES, File, one_line

__all__ = ["Coursework", "Merges", "from_text", "is_coursework", "read_coursework", "read_merges"]


def read_merges(source: object) -> Merges:
    """The merges in order, as pairs of bytes or as pairs of text. They may well be wrong ones.

    `source` is a `Path`, a file's content, or what a trainer returned. Pairs of ids come back as
    bytes, and text comes back as it was written.
    """
    return read_coursework(source).merges


def read_coursework(source: object) -> Coursework:
    if isinstance(source, os.PathLike):
        file = _open(Path(source).expanduser())
    elif isinstance(source, str | bytes):
        file = File("", source)
    elif _is_minbpe(source):
        return _from_minbpe(source)
    else:
        return from_value(source)
    with file.named_in_errors():
        return from_text(wrong_files.text_of(file), [])


def is_coursework(source: object) -> bool:
    """Whether a Python value is for `read_coursework`, and is neither a name nor a tokenizer."""
    return isinstance(source, tuple | list | dict) or _is_minbpe(source)


def from_text(text: str, notes: list[str]) -> Coursework:
    if merge_files.is_minbpe(text):
        return merge_files.read_minbpe(text)
    if merge_files.is_list(text):
        return merge_files.read_list(text)
    if printed.is_printed(text):
        return from_value(printed.parse(text))
    if json_text.looks_like_json(text):
        return from_value(json_text.parse(text, notes))
    return merge_files.read_list(text)


def _open(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            return File(path.name, stream.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise TokenizerError(f"{one_line(str(path))}: cannot be read: {error.strerror}") from None


def _is_minbpe(source: object) -> bool:
    return all(isinstance(getattr(source, name, None), dict) for name in ("merges", "vocab"))


def _from_minbpe(tokenizer: object) -> Coursework:
    own = vars(tokenizer)
    if "byte_shuffle" in own:
        raise TokenizerError("this is minbpe's copy of GPT-4's tokenizer; load \"gpt-4\" instead")
    found = from_value((own["vocab"], own["merges"]))
    return found._replace(pattern=own.get("pattern"), special=own.get("special_tokens") or {})
