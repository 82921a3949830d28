"""Checked reading of a tokenizer.json document. Every refusal names its place in the file."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from viz.core.errors import TokenizerError, quote
from viz.core.limits import MAX_AFFIX

T = TypeVar("T")
Document = dict[str, Any]

MAX_ID = 2**32 - 1
_REQUIRED: Any = object()
_JSON_NAMES: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}


def describe(value: object) -> str:
    """A JSON value, as a message should name it."""
    if isinstance(value, bool):
        return str(value).lower()
    return quote(value) if isinstance(value, str | int | float) else _JSON_NAMES[type(value)]


def is_id(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_ID


class Spec:
    """One object of the document, and its path there, such as `normalizer.normalizers[2]`."""

    def __init__(self, data: object, path: str = "", version: str = "1.0") -> None:
        self.path = path
        self.version = version  # the whole file's
        if not isinstance(data, dict):
            raise self.refuse(f"expected an object, found {describe(data)}")
        self.data: Document = data

    def place(self, key: str = "") -> str:
        return ".".join(part for part in (self.path, key) if part) or "the file"

    def refuse(self, problem: str, key: str = "") -> TokenizerError:
        return TokenizerError(problem, self.place(key))

    def optional(self, key: str, kind: type[T]) -> T | None:
        """The value, or None where it is missing or null."""
        value = self.data.get(key)
        if isinstance(value, str):
            self.check_text([value], key)
        if value is None or type(value) is kind:
            return value
        raise self.refuse(f"expected {_JSON_NAMES[kind]}, found {describe(value)}", key)

    def check_text(self, strings: Iterable[str], key: str) -> None:
        """JSON can spell half of a UTF-16 pair, which is not a character."""
        try:
            "".join(strings).encode()
        except UnicodeEncodeError as error:
            code = ord(error.object[error.start])
            raise self.refuse(f"has a lone surrogate, U+{code:04X}", key) from None

    def get(self, key: str, kind: type[T], default: T = _REQUIRED) -> T:
        value = self.optional(key, kind)
        if value is not None:
            return value
        if default is _REQUIRED:
            raise self.refuse(f"missing; expected {_JSON_NAMES[kind]}", key)
        return default

    def count(self, key: str, default: int = _REQUIRED, least: int = 0) -> int:
        value = self.get(key, int, default)
        if value < least:
            raise self.refuse(f"expected {least} or more, found {quote(value)}", key)
        return value

    def id(self, key: str, default: int = _REQUIRED) -> int:
        value = self.get(key, int, default)
        if not is_id(value):
            raise self.refuse(f"expected an id from 0 to {MAX_ID}, found {quote(value)}", key)
        return value

    def ids(self, key: str) -> list[int]:
        values = self.get(key, list)
        for index, value in enumerate(values):
            if not is_id(value):
                raise self.refuse(f"expected an id, found {describe(value)}", f"{key}[{index}]")
        return values

    def character(self, key: str) -> str:
        value = self.get(key, str)
        if len(value) != 1:
            raise self.refuse(f"expected one character, found {quote(value)}", key)
        return value

    def affix(self, key: str, default: str = _REQUIRED) -> str:
        value = self.get(key, str, default)
        if len(value) > MAX_AFFIX:
            raise self.refuse(f"{quote(value)} is past the limit of {MAX_AFFIX} characters", key)
        return value

    def choice(self, key: str, options: Collection[str], default: str = _REQUIRED) -> str:
        value = self.get(key, str, default)
        if value not in options:
            raise self.refuse(f"expected one of {', '.join(options)}; found {quote(value)}", key)
        return value

    def child(self, key: str) -> "Spec":
        return Spec(self.get(key, dict), self.place(key), self.version)

    def optional_child(self, key: str) -> "Spec | None":
        return None if self.data.get(key) is None else self.child(key)

    def children(self, key: str, default: list[Any] = _REQUIRED) -> "list[Spec]":
        items = self.get(key, list, default)
        return [
            Spec(item, self.place(f"{key}[{index}]"), self.version)
            for index, item in enumerate(items)
        ]
