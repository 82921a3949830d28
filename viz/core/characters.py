"""Classes of characters that several stages share."""

from functools import cache, lru_cache

import regex

# Unicode's White_Space. Python's `str.isspace` and `str.strip` also take U+001C to U+001F.
WHITESPACE = (
    "\t\n\x0b\x0c\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)


@cache
def _script_finder() -> "regex.Pattern[str]":
    # `regex` has no public list of the scripts it knows. Each has a long name and a short code.
    _, numbers = regex._regex.get_properties()["SCRIPT"]  # type: ignore[attr-defined]
    names = {numbers[name]: name for name in sorted(numbers, key=lambda n: (len(n) != 4, len(n)))}
    return regex.compile("|".join(rf"(?P<{n}>\p{{Script={n}}})" for n in names.values()))


@lru_cache(maxsize=65_536)
def script_of(character: str) -> str:
    """The Unicode script: `Latin`, `Han`, `Common` for digits and signs, or `Unknown`."""
    match = _script_finder().match(character, concurrent=False)
    return ((match and match.lastgroup) or "Unknown").title()
