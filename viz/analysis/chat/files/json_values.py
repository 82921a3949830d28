"""The items of one large JSON array, or values that follow each other, read a piece at a time."""

import io
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION, Json

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,\]]*")


class Value(NamedTuple):
    value: Json  # or its text, if that is not JSON
    line: int
    is_text: bool


def json_values(text: io.TextIOBase, is_array: bool) -> Iterator[Value]:
    """After a value that cannot be read, the next is sought on a line that is indented alike."""
    buffer, line = text.read(2 * MAX_CONVERSATION), 1
    start = buffer.index("[") + 1 if is_array else 0
    counted = 0  # how far into the buffer the lines have been counted
    while True:
        if start > MAX_CONVERSATION:  # so that the longest value allowed is always there whole
            line += buffer.count("\n", counted, start)
            buffer, start, counted = buffer[start:] + text.read(start), 0, 0
        between = _BETWEEN.match(buffer, start)
        assert between
        start = between.end()
        if start > MAX_CONVERSATION:
            continue
        if start == len(buffer):
            return
        line, counted = line + buffer.count("\n", counted, start), start
        try:
            value, start = _DECODER.raw_decode(buffer, start)
            yield Value(value, line, is_text=False)
        except (ValueError, RecursionError):
            end = _next_value(buffer, start)
            yield Value(buffer[start:end].rstrip().removesuffix(","), line, is_text=True)
            start = end


def _next_value(buffer: str, start: int) -> int:
    """On one long line, it is whatever next opens as this value does."""
    indent = buffer[buffer.rfind("\n", 0, start) + 1 : start]
    if not indent.strip():
        opening = f"\n{indent}{buffer[start]}"
    else:
        opening = buffer[start : buffer.find(":", start) + 1] or buffer[start]
    found = buffer.find(opening, start + 1)
    return len(buffer) if found < 0 else found
