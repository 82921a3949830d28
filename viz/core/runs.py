"""Tokens after the model, held as runs so that a long text needs no object per token."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import iadd
from typing import TypeVar

from viz.core.aligned import Span

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Run:
    """Consecutive tokens that share their type id and their source."""

    ids: list[int]
    tokens: list[str]
    offsets: list[Span]
    type_id: int
    sequence: int | None = None  # None for inserted tokens
    first: int = 0  # the index of its first token among all that the model made for the sequence
    attention: int = 1

    @classmethod
    def inserted(cls, ids: list[int], tokens: list[str], type_id: int, attention: int = 1) -> "Run":
        return cls(ids, tokens, [(0, 0)] * len(ids), type_id, attention=attention)

    def cut(self, start: int, end: int) -> "Run":
        part = slice(start, end)
        return replace(
            self,
            ids=self.ids[part],
            tokens=self.tokens[part],
            offsets=self.offsets[part],
            first=self.first + start,
        )


def count_tokens(runs: list[Run]) -> int:
    return sum(len(run.ids) for run in runs)


def concatenate(parts: Iterable[Iterable[T]]) -> list[T]:
    return reduce(iadd, parts, [])
