"""Marks for the result of a string method or filter.

The real operation always makes the result. A rule here only says where each character of it came
from. A rule gets the result, the string that was worked on, and the operation's own arguments.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any

from markupsafe import Markup, escape

from viz.analysis.chat.sandbox.marked import (
    Marks,
    concatenate,
    filled,
    mark_of,
    marked,
    marks_of,
    same,
)
from viz.analysis.chat.sandbox.serializing import text_of, widened

_FIRST_STAND_IN = 0xF0000  # a private use plane
_STAND_INS = re.compile("([\U000f0000-\U000ffffd])\\1*")


def add(left: str, right: str) -> str:
    if isinstance(left, Markup) or isinstance(right, Markup):
        joined = concatenate([escaped(left), escaped(right)])
        return marked(Markup(joined), marks_of(joined))
    return marked(str.__add__(left, right), marks_of(left) + marks_of(right))


def escaped(text: str) -> str:
    if isinstance(text, Markup):
        return text
    return marked(escape(text), widened(text, lambda character: len(escape(character))))


def start_of(result: str, text: str, *_: Any) -> str:
    return marked(result, marks_of(text)[: len(result)])


def end_of(result: str, text: str, *_: Any) -> str:
    return marked(result, marks_of(text)[len(text) - len(result) :])


def stripped(result: str, text: str, chars: str | None = None) -> str:
    start = len(text) - len(str.lstrip(text, chars))
    return marked(result, marks_of(text)[start : start + len(result)])


def split(result: Sequence[str], text: str, sep: str | None = None, maxsplit: int = -1) -> Any:
    return _in_order(result, text, gap=len(sep or ""))


def partitioned(result: Sequence[str], text: str, *_: Any, **__: Any) -> Any:
    return _in_order(result, text, gap=0)


def _in_order(pieces: Sequence[str], text: str, gap: int) -> Sequence[str]:
    """Pieces of `text`, with at least `gap` characters between one and the next."""
    marks, found, position = marks_of(text), [], 0
    for piece in pieces:
        start = text.index(piece, position)
        found.append(marked(piece, marks[start : start + len(piece)]))
        position = start + len(piece) + gap
    return tuple(found) if isinstance(pieces, tuple) else found


def replaced(result: str, text: str, old: str, new: str, count: int | None = None) -> str:
    if old == "":
        return aligned(result, text)
    kept = _in_order(str.split(text, str(old), -1 if count is None else count), text, len(str(old)))
    return checked(result, join(text_of(new), kept))


def join(separator: str, items: Iterable[object]) -> str:
    return concatenate([text for item in items for text in (separator, text_of(item))][1:])


def indented(result: str, text: str, *_: Any, **__: Any) -> str:
    """Each line of the result ends in the same line of the text."""
    marks = array("i")
    lines = _in_order(str.splitlines(text, keepends=True), text, gap=0)
    for line, longer in zip(lines, str.splitlines(result, keepends=True), strict=False):
        marks += (same(0, len(longer) - len(line)) + marks_of(line))[: len(longer)]
    return marked(result, marks + same(0, len(result) - len(marks)))


def recased(result: str, text: str) -> str:
    if len(result) == len(text):
        return marked(result, marks_of(text))
    for change in (str.upper, str.lower, str.casefold):  # ß becomes SS, for one
        if change(text) == result:
            return marked(result, widened(text, lambda c, change=change: len(change(c))))  # type: ignore[misc]
    return aligned(result, text)


def formatted(result: str, pattern: str, run: Callable[[Callable[[Any], Any]], str]) -> str:
    """For `format` and `%`. `run(change)` formats again with each argument changed.

    With every argument swapped for a run of one rare character, the result shows where each went.
    """
    arguments: list[str] = []

    def stand_in(value: object) -> object:
        arguments.append(text_of(value))
        return chr(_FIRST_STAND_IN + len(arguments) - 1) * len(arguments[-1])

    numbers: list[object] = []

    def unless_number(value: object) -> object:
        if isinstance(value, int | float):
            numbers.append(value)
            return value
        return stand_in(value)

    try:
        layout = str.__str__(run(unless_number))
    except Exception:  # such as `{0[name]}`, which needs the real argument
        layout = ""
    if len(layout) != len(result):
        return aligned(result, concatenate([pattern, *arguments]))
    marks = same(0, len(result))
    for found in _STAND_INS.finditer(layout):
        index, length = ord(found[1]) - _FIRST_STAND_IN, len(found[0])
        if index < len(arguments) and (own := marks_of(arguments[index])):
            marks[found.start() : found.end()] = (own * (length // len(own) + 1))[:length]
    position = 0
    for number in numbers:
        if (start := layout.find(str(number), position)) >= 0:
            position = start + len(str(number))
            marks[start:position] = same(mark_of(number), position - start)
    return marked(result, filled(marks, marks_of(pattern)[0] if pattern else 0))


def checked(result: str, rebuilt: str) -> str:
    """`result` with the marks of `rebuilt`, which should be the same text."""
    return marked(result, marks_of(rebuilt)) if result == rebuilt else aligned(result, rebuilt)


def aligned(result: str, text: str, *_: Any, **__: Any) -> str:
    """For any other operation: what the two texts have in common keeps its marks."""
    before = marks_of(text)
    marks: Marks = same(0, len(result))
    if (start := result.find(text)) >= 0:
        marks[start : start + len(text)] = before
        return marked(result, marks)
    matcher = SequenceMatcher(
        None, str.__str__(text), str.__str__(result), autojunk=len(text) > 999
    )
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change == "equal":
            marks[start:end] = before[old_start:old_end]
        elif change == "replace":
            marks[start:end] = same(before[old_start], end - start)
    return marked(result, marks)


Rule = Callable[..., Any]

_CASES = dict.fromkeys(["upper", "lower", "title", "capitalize", "swapcase", "casefold"], recased)

METHOD_RULES: dict[str, Rule] = {
    **_CASES,
    "strip": stripped,
    "lstrip": end_of,
    "removeprefix": end_of,
    "rstrip": start_of,
    "removesuffix": start_of,
    "split": split,
    "rsplit": split,
    "splitlines": partitioned,
    "partition": partitioned,
    "rpartition": partitioned,
    "replace": replaced,
    **dict.fromkeys(["center", "ljust", "rjust", "zfill", "expandtabs", "translate"], aligned),
}

FILTER_RULES: dict[str, Rule] = {
    **dict.fromkeys(("upper", "lower", "title", "capitalize"), recased),
    "trim": stripped,
    "replace": replaced,
    "indent": indented,
    "string": start_of,
    "safe": start_of,
    **dict.fromkeys(["e", "escape"], lambda result, text: checked(result, escaped(text))),
    **dict.fromkeys(["center", "truncate", "wordwrap", "striptags", "forceescape"], aligned),
    **dict.fromkeys(["urlencode", "urlize", "pprint", "xmlattr"], aligned),
}
