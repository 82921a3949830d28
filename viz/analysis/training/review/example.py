"""The smallest corpus that can be found on which a mistake shows, to debug with."""

import random
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from viz.analysis.training.bpe.ties import TieRule, tie_order
from viz.analysis.training.corpus import count_found
from viz.analysis.training.pair_queue import PairQueue, TieOrder
from viz.analysis.training.pairs import Pair, PairCounts
from viz.analysis.training.review.variants import Variant
from viz.analysis.training.scheme import Scheme

_TRIES = 3_000
_SHRUNK = 12  # of the texts that show the mistake
_MOST_MERGES = 4
_LONGEST_CUT = 6
_LETTERS = ("ab", "aab", "abc", "abcd", "ab1.")


class Example(NamedTuple):
    corpus: str
    shared: list[Pair]  # the merges that both trainers make first
    expected: Pair | None  # what a right trainer then takes. None if it has no pair left
    theirs: Pair | None  # None if the mistake leaves it a choice of pairs, all of them wrong


def smallest_example(variant: Variant, scheme: Scheme, rule: TieRule | None) -> Example | None:
    """Try short random texts, and take characters out of those that show the mistake."""
    find_words = scheme.word_finder()

    def example(text: str) -> Example | None:
        if text != text.strip():  # nobody would notice that space, or copy it
            return None
        words = count_found(text, find_words)
        right = PairCounts((scheme.start(word), count) for word, count in words.items())
        return _first_difference(text, right, variant, scheme, rule)

    def shrunk(found: Example) -> Example:
        while smaller := next(filter(None, map(example, _shorter(found.corpus))), None):
            found = smaller
        return found

    showing = islice(filter(None, map(example, _random_texts(scheme))), _SHRUNK)
    return min(map(shrunk, showing), key=lambda e: (len(e.corpus), e.corpus), default=None)


def _first_difference(
    text: str, right: PairCounts, variant: Variant, scheme: Scheme, rule: TieRule | None
) -> Example | None:
    """Only a difference that is certain, however the variant breaks any tie that it leaves open."""
    wrong = variant.start(text)
    right_order = rule and tie_order(rule, right, scheme)
    wrong_order = variant.tie_break and variant.tie_break.order(wrong.pairs, scheme)
    shared: list[Pair] = []
    while len(shared) < _MOST_MERGES and wrong.counts:
        allowed = _choices(right.counts, right_order)
        taken = _choices(wrong.counts, wrong_order)
        if set(taken).isdisjoint(allowed) and len(allowed) < 2:
            theirs = taken[0] if len(taken) == 1 else None
            return Example(text, shared, allowed[0] if allowed else None, theirs)
        if taken != allowed or len(taken) > 1:
            return None
        shared += taken
        right.merge(*taken[0], "".join(taken[0]))
        wrong.merge(taken[0])
    return None


def _choices(counts: Mapping[Pair, int], order: TieOrder | None) -> list[Pair]:
    """The pairs that a trainer could take next."""
    if order:
        return [(left, right) for left, right, _ in PairQueue(counts, order).top(1)]
    most = max(counts.values(), default=0)
    return [pair for pair, count in counts.items() if count == most]


def _random_texts(scheme: Scheme) -> Iterator[str]:
    """A few short words, each a few times."""
    rng = random.Random(0)
    for _ in range(_TRIES):
        letters = rng.choice(_LETTERS)
        words = ["".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(3)]
        repeated = [word for word in words for _ in range(rng.randint(1, 4))]
        yield " ".join([*repeated, *scheme.special_tokens[:1]])


def _shorter(text: str) -> Iterator[str]:
    for letter in dict.fromkeys(text):
        yield text.replace(letter, "")
    for length in (len(text) // 2, *range(_LONGEST_CUT, 0, -1)):
        for start in range(len(text) - length + 1 if length else 0):
            yield text[:start] + text[start + length :]
