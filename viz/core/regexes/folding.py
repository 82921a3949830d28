"""Matching without regard to case, spelled out as sets of characters.

`regex` has a flag for it, but that also pairs `i` with `İ` and `ı`, which the references do not.
"""

from collections.abc import Iterator
from functools import cache

import regex

_CASED_END = 0x1F000  # no character past here has a case
_LONGEST_FOLD = 3


def escape(characters: str) -> str:
    """Characters written so that they mean themselves, in brackets or out."""
    return "".join(c if c.isalnum() else f"\\U{ord(c):08x}" for c in characters)


@cache
def _families() -> dict[str, str]:
    """The characters with each folded form: `s` has `sSſ`, and `ss` has `ßẞ`."""
    families: dict[str, str] = {}
    for character in map(chr, range(_CASED_END)):
        if (folded := character.casefold()) != character:
            families[folded] = families.get(folded, folded * (len(folded) == 1)) + character
    return families


@cache
def _cased() -> str:
    return "".join(_families().values())


def folds_in(members: str) -> list[str]:
    """The folded forms of a set's cased members, shortest first."""
    found = regex.compile(members, regex.V1, cache_pattern=False).findall(_cased())
    return sorted(dict.fromkeys(map(str.casefold, found)), key=len)


def family(folded: str) -> str:
    return _families().get(folded, folded)


def any_case(text: str) -> str:
    """A regex for the text with each character in any of its cases."""
    return "".join(f"[{escape(family(character.casefold()))}]" for character in text)


def any_spelling(text: str) -> str:
    """The same, where one character may also stand for several, as `ß` does for `ss`."""
    return "".join(
        f"(?:[{escape(family(folded))}]|{any_case(folded)})" if folded[1:] else any_case(folded)
        for folded in _folds(text)
    )


def _folds(text: str) -> Iterator[str]:
    """Oniguruma takes the longest fold from the left, so `sss` matches `ßs` but not `sß`."""
    start = 0
    while start < len(text):
        for length in range(_LONGEST_FOLD, 0, -1):
            part = text[start : start + length]
            folded = part.casefold()
            if length == 1 or (len(folded) == length == len(part) and folded in _families()):
                yield folded
                start += length
                break
