"""How much work a tokenizer file may ask for.

A file brings its own regexes and replacements, so a few bytes of it could take hours or gigabytes.
Each run gets an allowance that grows with its text.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

MAX_NESTING = 32
MAX_MEMBERS = 1_000
MAX_PADDING = 131_072

REGEX_SECONDS = 1.0
REGEX_SECONDS_PER_CHARACTER = 20e-6
GROWTH = 4_096
GROWTH_PER_CHARACTER = 40  # NFKC, then ByteLevel, turns U+FDFA into 33 characters


class OverBudget(Exception):
    """The allowance ran out. The component that was running adds its name and place."""


@dataclass(slots=True)
class Budget:
    """What is left of one run's allowance."""

    regex_seconds: float
    growth: int

    def grow(self, characters: int) -> None:
        self.growth -= characters
        if self.growth < 0:
            raise OverBudget(f"makes the text more than {GROWTH_PER_CHARACTER} times as long")


_current: ContextVar[Budget] = ContextVar("budget")


def current_budget() -> Budget:
    return _current.get()


@contextmanager
def budget_for(characters: int) -> Iterator[None]:
    """Run the block on the allowance for a text of this length."""
    outer = _current.set(
        Budget(
            REGEX_SECONDS + REGEX_SECONDS_PER_CHARACTER * characters,
            GROWTH + GROWTH_PER_CHARACTER * characters,
        )
    )
    try:
        yield
    finally:
        _current.reset(outer)
