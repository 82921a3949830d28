"""The text of a regex, the dialect that it is written in, and a place in it."""

import re
from enum import Enum

from viz.core.errors import quote


class Dialect(Enum):
    ONIGURUMA = "1.0"  # every regex in a version 1.0 file
    FANCY = "fancy_regex"  # Rust's fancy-regex, in a version 2.0 file
    FANCY_AS_ONIGURUMA = "oniguruma"  # the same engine, imitating a few of Oniguruma's habits


class BadRegex(ValueError):
    """The regex is malformed, or we cannot reproduce it."""


class Source:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text
        self.position = 0
        self.dialect = dialect
        self.oniguruma = dialect is Dialect.ONIGURUMA

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.DOTALL | re.ASCII).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past `pattern`, if it comes next."""
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def need(self, pattern: str, problem: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.bad(problem)

    def bad(self, problem: str) -> BadRegex:
        return BadRegex(f"{problem} (at character {self.position})")

    def unsupported(self, name: str, written: str) -> BadRegex:
        return self.bad(f"tokentrace cannot reproduce {name} {quote(written)}")
