"""The decisions that a model takes on a word, as the player and the exports show them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Step:
    """One decision of a model."""

    kind: str


@dataclass(frozen=True, slots=True)
class Lookup(Step):
    """`text`, the word's characters `[start:end]` as the file spells them, became `tokens`.

    The kind says how: "hit", "miss", "whole_word", "byte_fallback", "unknown", "too_long" or
    "drop". A miss and a drop have no tokens.
    """

    text: str
    start: int
    end: int
    tokens: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Merge(Step):
    """`left` and `right` became `token`. `position` is the left one's index at that moment."""

    left: str
    right: str
    rank: int
    position: int
    token: str


class Symbol(NamedTuple):
    """What a merging model starts from: `token` stands for the word's characters `[start:end]`."""

    token: str
    start: int
    end: int
