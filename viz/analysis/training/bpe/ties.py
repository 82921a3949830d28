"""Which of several equally frequent pairs merges first. Courses and tools differ in this."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from typing import Literal, get_args

from viz.analysis.training.pair_queue import TieOrder
from viz.analysis.training.pairs import PairCounts
from viz.analysis.training.scheme import Scheme
from viz.core.errors import TokenizerError, quote

TieRule = Literal["first", "greatest", "lowest_ids"]
TIE_RULES: tuple[TieRule, ...] = get_args(TieRule)

# What each rule takes, and who else follows it.
TAKES: dict[TieRule, str] = {
    "first": "the pair that is met first in the corpus, as minbpe does",
    "greatest": "the greatest pair (left, right), as CS336 and subword-nmt do",
    "lowest_ids": "the pair with the lowest ids, as Hugging Face's trainer does",
}

_INVERTED_BYTES = bytes(range(255, -1, -1))
_AFTER_EVERY_BYTE = chr(256)


def tie_rule(name: object) -> TieRule:
    for rule in TIE_RULES:
        if name == rule:
            return rule
    listed = ", ".join(map(repr, TIE_RULES))
    raise TokenizerError(f"ties must be one of {listed}, not {quote(name)}")


def tie_order(rule: TieRule, pairs: PairCounts, scheme: Scheme) -> TieOrder:
    """The order of a rule, for pairs of which none has merged yet."""
    if rule == "first":
        return pairs.first_slot
    if rule == "greatest":
        # UTF-8 sorts as its characters do, so this serves both kinds of symbol.
        return by_symbols(cache(lambda symbol: descending(scheme.bytes_of(symbol))))
    return by_symbols(numbering(pairs, str.encode))


def by_symbols(key: Callable[[str], str | bytes | int]) -> TieOrder:
    """Pairs compare by the key of their left symbols, and then of their right ones."""
    return lambda pair: (key(pair[0]), key(pair[1]))


def descending(data: bytes) -> str:
    """A key that sorts the greatest bytes first. A prefix sorts after the bytes that it begins."""
    return data.translate(_INVERTED_BYTES).decode("latin-1") + _AFTER_EVERY_BYTE


def numbering(pairs: PairCounts, key: Callable[[str], bytes]) -> Callable[[str], int]:
    """Ids for the alphabet in order of `key`, the same with the suffix, and then each new token."""
    symbols = set(chain.from_iterable(pairs.counts))
    alphabet = sorted(symbols, key=lambda symbol: (len(symbol), key(symbol)))
    ids = {symbol: number for number, symbol in enumerate(alphabet)}
    return lambda symbol: ids.setdefault(symbol, len(ids))
