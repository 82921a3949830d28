"""A page's options: a frozen dataclass whose fields are also its link parameters.

A field's type says how it is read: `str`, `int` (from 0 up), `bool` (`0` or `1`), any of these or
None, or a tuple of `str` or `int` for a parameter that repeats. A value that cannot be read gives
the default, so that a damaged link still opens.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")

# What the browser holds for a page: the values of each parameter, as in a link.
State = Mapping[str, Sequence[str]]

Named = Literal["tokenizer", "corpus"]

_MOST_DIGITS = 10
_SWITCHES = {"1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class _Rules:
    choices: Collection[str] | None = None
    least: int = 0
    resets_with: tuple[str, ...] = ()
    linked: bool = True
    param: str | None = None
    names: Named | None = None


def option(
    default: T,
    *,
    choices: Collection[str] | None = None,
    least: int = 0,
    resets_with: tuple[str, ...] = (),
    linked: bool = True,
    param: str | None = None,
    names: Named | None = None,
) -> T:
    """A field with more to say than its default.

    `resets_with` names the parameters whose change puts this one back to its default. An option
    that is not `linked` stays in the browser's history entry and out of links. `param` is the
    parameter's name, where the field cannot have it. `names` says that the value is a
    tokenizer's name or a kept corpus's key, so that the browser can follow it when it changes.
    """
    rules = _Rules(choices, least, resets_with, linked, param, names)
    return field(default=default, metadata={"rules": rules})


@dataclass(frozen=True)
class _Option:
    name: str
    param: str
    default: object
    kind: type
    repeats: bool
    rules: _Rules

    def read(self, texts: Sequence[str]) -> object:
        values = [value for text in texts if (value := self._read_one(text)) is not None]
        if self.repeats:
            return tuple(values)
        return values[-1] if values else self.default

    def _read_one(self, text: str) -> object:
        if self.kind is bool:
            return _SWITCHES.get(text)
        if self.kind is int:
            is_number = text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS
            return int(text) if is_number and int(text) >= self.rules.least else None
        if self.rules.choices is not None and text not in self.rules.choices:
            return None
        # In a parameter that repeats, one empty value stands for "none of them".
        return None if self.repeats and not text else text

    def write(self, value: object) -> list[str]:
        if value == self.default or value is None:
            return []
        if isinstance(value, tuple):
            return [str(each) for each in value] or [""]
        return [str(int(value)) if isinstance(value, bool) else str(value)]


def _declare(each: Field[Any], hint: Any) -> _Option:
    rules = each.metadata.get("rules", _Rules())
    if type(None) in get_args(hint):
        hint = get_args(hint)[0]
    repeats = get_origin(hint) is tuple
    kind = get_args(hint)[0] if repeats else hint
    return _Option(each.name, rules.param or each.name, each.default, kind, repeats, rules)


@cache
def declared(options: Any) -> list[_Option]:
    hints = get_type_hints(options)
    return [_declare(each, hints[each.name]) for each in fields(options)]


def _of(options: object) -> list[_Option]:
    kind: Any = type(options)
    return declared(kind)


def read_options(options: type[T], state: State) -> T:
    """Parameters that the page does not know are ignored."""
    given = [each for each in _of(options()) if each.param in state]
    return options(**{each.name: each.read(state[each.param]) for each in given})


def values_of(options: object) -> dict[str, object]:
    return {each.param: getattr(options, each.name) for each in _of(options)}


def link_of(options: object) -> list[tuple[str, str]]:
    """The parameters that bring these options back. Defaults are left out."""
    return [
        (each.param, text)
        for each in _of(options)
        if each.rules.linked
        for text in each.write(getattr(options, each.name))
    ]


def resets_of(options: object) -> dict[str, list[str]]:
    """For each parameter, those that go back to their defaults when it changes."""
    resets: dict[str, list[str]] = {}
    for each in _of(options):
        for cause in each.rules.resets_with:
            resets.setdefault(cause, []).append(each.param)
    return resets
