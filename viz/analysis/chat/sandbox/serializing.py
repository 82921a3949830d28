"""Marks for a value that is turned into text, as JSON or as Python prints it.

The real function writes the text. Its strings and numbers are then found in it, in order.
"""

from array import array
from collections.abc import Callable
from typing import Any

from viz.analysis.chat.sandbox.environment import tojson
from viz.analysis.chat.sandbox.marked import (
    Marks,
    filled,
    mark_of,
    marked,
    marks_of,
    real_constant,
    same,
)


def text_of(value: object) -> str:
    """`str(value)`, with marks."""
    text = str(value)
    if isinstance(value, str):
        return text
    if isinstance(value, dict | list | tuple):
        return _Serialized(text, repr, sort_keys=False).mark(value)
    return marked(text, same(mark_of(value), len(text)))


def marked_tojson(
    x: Any,
    ensure_ascii: bool = False,
    indent: int | str | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    def write(leaf: object) -> str:
        return tojson(real_constant(leaf), ensure_ascii)

    text = tojson(_with_real_constants(x), ensure_ascii, indent, separators, sort_keys)
    return _Serialized(text, write, sort_keys).mark(x)


def widened(text: str, width: Callable[[str], int]) -> Marks:
    """The marks for a text in which each character became `width(character)` of them."""
    plain = str.__str__(text)
    widths = {character: width(character) for character in set(plain)}
    pairs = zip(plain, marks_of(text), strict=True)
    return array("i", [mark for character, mark in pairs for _ in range(widths[character])])


def _with_real_constants(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_real_constants(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_real_constants(item) for item in value]
    return real_constant(value)


class _Serialized:
    def __init__(self, text: str, write: Callable[[object], str], sort_keys: bool) -> None:
        self._text = text
        self._write = write
        self._sort_keys = sort_keys
        self._marks = same(0, len(text))
        self._position = 0

    def mark(self, value: object) -> str:
        self._visit(value)
        return marked(self._text, self._marks)

    def _visit(self, value: object) -> None:
        """Brackets, commas and quotes go to the author of the list or object that holds them."""
        if isinstance(value, dict):
            start = self._pass("{")
            for key in sorted(value) if self._sort_keys else value:
                self._visit(key)
                self._visit(value[key])
            self._pass("}")
        elif isinstance(value, list | tuple):
            start = self._pass("[") if isinstance(value, list) else self._position
            for item in value:
                self._visit(item)
            self._pass("]" if isinstance(value, list) else "")
        else:
            written = self._write(value)
            start = self._pass(written)
            if isinstance(value, str):
                marks = self._inside_quotes(value, written)
                if len(marks) + 2 == self._position - start:
                    self._marks[start + 1 : self._position - 1] = marks
        if mark := mark_of(value):
            end = self._position
            self._marks[start:end] = filled(self._marks[start:end], mark)

    def _pass(self, written: str) -> int:
        """Move past the next `written`, and return where it starts."""
        start = self._text.find(written, self._position)
        if start < 0:
            return self._position
        self._position = start + len(written)
        return start

    def _inside_quotes(self, text: str, written: str) -> Marks:
        if len(written) == len(text) + 2:
            return marks_of(text)
        return widened(text, lambda c: 2 if c == written[0] else len(self._write(c)) - 2)
