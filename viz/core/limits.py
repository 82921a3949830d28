"""How much work a tokenizer file may ask for.

A file brings its own regexes and replacements, so a few bytes of it could take hours or gigabytes.
Each run gets an allowance that grows with its text.
"""

from contextvars import ContextVar
from dataclasses import dataclass

MAX_NESTING = 32
MAX_MEMBERS = 1_000  # of a Sequence or a template
MAX_PADDING = 131_072
MAX_AFFIX = 32  # characters in a model's prefix or suffix, which every symbol may carry
MAX_REGEX_SIZE = 50_000  # characters in all of a file's regexes, with counted repeats written out

REGEX_SECONDS = 1.0
REGEX_SECONDS_PER_CHARACTER = 20e-6
GROWTH = 4_096
GROWTH_PER_CHARACTER = 40  # NFKC, then ByteLevel, turns U+FDFA into 33 characters
# Work is counted in characters that pass through a stage.
WORK = 4_000_000
WORK_PER_CHARACTER = 100
WORK_PER_PIECE = 4
DECODED = 4_000_000
DECODED_PER_ID = 32


class OverBudget(Exception):
    """The allowance ran out. The component that was running adds its name and place."""


@dataclass(slots=True)
class Budget:
    """What is left of one run's allowance."""

    regex_seconds: float = REGEX_SECONDS
    growth: int = GROWTH
    work: int = WORK
    regex_size: int = MAX_REGEX_SIZE

    def grow(self, characters: int) -> None:
        self.check_growth(characters)
        self.growth -= characters

    def check_growth(self, characters: int) -> None:
        if characters > self.growth:
            raise OverBudget(f"makes the text more than {GROWTH_PER_CHARACTER} times as long")

    def spend(self, characters: int, pieces: int = 0) -> None:
        self.work -= characters + WORK_PER_PIECE * pieces
        if self.work < 0:
            raise OverBudget(
                f"takes the work past the limit of {WORK_PER_CHARACTER} passes over the text"
            )

    def compile(self, size: int) -> None:
        self.regex_size -= size
        if self.regex_size < 0:
            raise OverBudget(
                f"with their repeats written out, the file's regexes are past the limit of "
                f"{MAX_REGEX_SIZE:,} characters"
            )


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def current_budget() -> Budget:
    """The running allowance. A component that is called on its own gets the smallest."""
    return _current.get() or Budget()


def budget_for(characters: int) -> "_Spending":
    """A context that runs its block on the allowance for a text of this length."""
    return _Spending(
        Budget(
            REGEX_SECONDS + REGEX_SECONDS_PER_CHARACTER * characters,
            GROWTH + GROWTH_PER_CHARACTER * characters,
            WORK + WORK_PER_CHARACTER * characters,
        )
    )


class _Spending:
    """Every line of a corpus enters one, and `contextmanager` is slower."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def __enter__(self) -> Budget:
        self._outer = _current.set(self._budget)
        return self._budget

    def __exit__(self, *_: object) -> None:
        _current.reset(self._outer)
