"""Values that behave as the plain ones do, and remember who wrote them.

A string has a mark for each of its characters. A positive mark is the number of one character of
the conversation, a negative one is a line of the template, and 0 is not yet known.
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from markupsafe import Markup

from viz.analysis.chat.sandbox.limits import check_length

Marks: TypeAlias = "array[int]"
T = TypeVar("T")


# The attributes start with an underscore, which hides them from the template.
class MarkedText(str):
    _marks: Marks

    def __str__(self) -> str:
        return self

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        marks = self._marks[key]
        return marked(super().__getitem__(key), marks if isinstance(marks, array) else same(marks))

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


class MarkedMarkup(Markup):
    """The result of `|safe`, which escapes any plain string that is added to it."""

    _marks: Marks

    def __str__(self) -> str:
        return marked(str.__str__(self), marks_of(self))


class MarkedValue:
    """Anything but a string. All of the text that it turns into gets its one mark."""

    _mark = 0


class MarkedDict(MarkedValue, dict[Any, Any]): ...


class MarkedList(MarkedValue, list[Any]): ...


class MarkedInt(MarkedValue, int): ...


class MarkedFloat(MarkedValue, float): ...


class MarkedBool(MarkedValue, int):
    def __repr__(self) -> str:
        return repr(bool(self))


class MarkedNone(MarkedValue):
    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return other is None or isinstance(other, MarkedNone)

    def __hash__(self) -> int:
        return hash(None)

    def __repr__(self) -> str:
        return "None"


_CLASSES: dict[type, type] = {
    dict: MarkedDict,
    list: MarkedList,
    int: MarkedInt,
    float: MarkedFloat,
    bool: MarkedBool,
}


def same(mark: int, length: int = 1) -> Marks:
    return array("i", [mark]) * length


def marked(text: str, marks: Marks) -> str:
    check_length(len(text))
    result = MarkedMarkup(text) if isinstance(text, Markup) else MarkedText(str.__str__(text))
    result._marks = marks
    return result


def marked_value(value: object, mark: int) -> MarkedValue:
    result: MarkedValue = MarkedNone() if value is None else _CLASSES[type(value)](value)
    result._mark = mark
    return result


def marks_of(text: str) -> Marks:
    return getattr(text, "_marks", None) or same(0, len(text))


def mark_of(value: object) -> int:
    return value._mark if isinstance(value, MarkedValue) else 0


def filled(marks: Marks, mark: int) -> Marks:
    """With `mark` wherever the author is not yet known."""
    return array("i", [known or mark for known in marks]) if mark and 0 in marks else marks


def concatenate(texts: Iterable[str]) -> str:
    pieces = []
    marks = array("i")
    for text in texts:
        pieces.append(text)
        marks += marks_of(text)
        check_length(len(marks))
    return marked("".join(pieces), marks)


def real_constant(value: T) -> T | bool | None:
    """Python allows no subclass of `bool` or `None`, so code that checks types needs the real."""
    if isinstance(value, MarkedBool):
        return bool(value)
    return None if isinstance(value, MarkedNone) else value
