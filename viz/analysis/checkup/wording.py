"""Lists and counts for the findings' sentences."""

from collections.abc import Sequence

from viz.analysis.wording import counted, listed
from viz.core.errors import quote

_NAMES = {" ": "a space", "\t": "a tab", "\n": "a newline", "\r": "a carriage return"}


def quoted(tokens: Sequence[str], limit: int = 5) -> str:
    return listed([quote(token, 30) for token in tokens], limit)


def never_produced(tokens: Sequence[str]) -> str:
    return f"{quoted(tokens)} {agree(tokens, 'is', 'are')} never produced."


def character_name(character: str) -> str:
    return _NAMES.get(character) or quote(character)


def codes(text: str) -> str:
    return " ".join(f"U+{ord(character):04X}" for character in text)


def with_code(text: str) -> str:
    """A character with its code point, as `А` and `Ĳ` look like something that they are not."""
    return f"{quote(text)} ({codes(text)})" if len(text) == 1 else quote(text)


def agree(items: Sequence[object], one: str, many: str) -> str:
    """The wording that agrees with the number of items."""
    return one if len(items) == 1 else many


def others(count: int, noun: str) -> str:
    """A closing sentence for a finding that gives the first of `count` cases in full."""
    return f" The same goes for {counted(count - 1, f'more {noun}')}." if count > 1 else ""
