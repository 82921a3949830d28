"""Ways to break a tie: the three rules, and the near misses that people write for them."""

from collections.abc import Callable
from typing import NamedTuple

from viz.analysis.training.bpe.ties import (
    TAKES,
    TIE_RULES,
    TieRule,
    by_symbols,
    descending,
    numbering,
    tie_order,
)
from viz.analysis.training.pair_queue import TieOrder
from viz.analysis.training.pairs import PairCounts
from viz.analysis.training.scheme import Scheme


class TieBreak(NamedTuple):
    takes: str  # of the pairs that tie
    order: Callable[[PairCounts, Scheme], TieOrder]
    rule: TieRule | None = None


def _of_rule(rule: TieRule) -> TieBreak:
    return TieBreak(TAKES[rule], lambda pairs, scheme: tie_order(rule, pairs, scheme), rule)


def _greatest_joined(pairs: PairCounts, scheme: Scheme) -> TieOrder:
    return lambda pair: descending(scheme.bytes_of("".join(pair)))


def _greatest_ids(pairs: PairCounts, scheme: Scheme) -> TieOrder:
    id_of = numbering(pairs, scheme.bytes_of)
    return by_symbols(lambda symbol: -id_of(symbol))


def _least(pairs: PairCounts, scheme: Scheme) -> TieOrder:
    return by_symbols(scheme.bytes_of)


def _greatest_spelling(pairs: PairCounts, scheme: Scheme) -> TieOrder:
    return by_symbols(lambda symbol: descending(symbol.encode()))


def _lowest_byte_ids(pairs: PairCounts, scheme: Scheme) -> TieOrder:
    return by_symbols(numbering(pairs, scheme.bytes_of))


RULES = {rule: _of_rule(rule) for rule in TIE_RULES}
_NEAR_MISSES = [
    TieBreak("the greatest joined token, left + right", _greatest_joined),
    TieBreak("the pair with the greatest ids", _greatest_ids),
    TieBreak("the least pair (left, right)", _least),
]
_NEAR_MISSES_WITH_BYTES = [
    TieBreak("the greatest pair as GPT-2 spells it, with Ġ for a space", _greatest_spelling),
    TieBreak("the pair with the lowest ids, where a byte's id is its value", _lowest_byte_ids),
]


def tie_breaks(scheme: Scheme) -> list[TieBreak]:
    more = _NEAR_MISSES_WITH_BYTES if scheme.symbols == "bytes" else []
    return [*RULES.values(), *_NEAR_MISSES, *more]
