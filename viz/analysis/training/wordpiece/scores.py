"""The pairs in order of WordPiece's score: a pair's count over the product of its parts' counts.

A merge lowers the counts of two symbols, and so changes the score of every pair that has either.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from viz.analysis.training.pair_queue import PairQueue
from viz.analysis.training.pairs import Pair, PairCounts

PREFIX = "##"  # marks a symbol that does not start its word

_Entry = tuple[int, int, Pair]  # minus the scaled score, then the first slot: the best sorts first


class ScoredPair(NamedTuple):
    left: str
    right: str
    occurrences: int
    left_occurrences: int
    right_occurrences: int

    @property
    def score(self) -> Fraction:
        return Fraction(self.occurrences, self.left_occurrences * self.right_occurrences)


class PairScores:
    def __init__(self, words: Collection[tuple[list[str], int]]) -> None:
        """Take each distinct word's symbols, with the number of times that it occurs."""
        self.pairs = PairCounts(words)
        self.symbol_counts: Counter[str] = Counter()
        for symbols, count in words:
            for symbol in symbols:
                self.symbol_counts[symbol] += count
        # Two different scores are at least 1 / length⁴ apart. Scaled by that and rounded down,
        # they compare as exactly as fractions do, and much faster.
        self._scale = self.pairs.length**4
        self._frequent = PairQueue(self.pairs.counts, self.pairs.first_slot)
        self._pairs_with: dict[str, set[Pair]] = defaultdict(set)
        self._entries: dict[Pair, _Entry] = {}
        self._with_score: Counter[int] = Counter()
        self._queue: list[_Entry] = []  # holds outdated entries too
        self._rescore(self.pairs.counts)

    def best(self, wanted: int) -> list[ScoredPair]:
        """The pairs with the highest scores. Of those that tie, the one met first comes first."""
        top: list[_Entry] = []
        while self._queue and len(top) < wanted:
            entry = heappop(self._queue)
            if self._entries.get(entry[2]) is entry:
                top.append(entry)
        for entry in top:
            heappush(self._queue, entry)
        return [self._scored(*pair) for _, _, pair in top]

    def tied_with(self, left: str, right: str) -> int:
        """How many pairs have this pair's score, itself included."""
        return self._with_score[self._entries[left, right][0]]

    def most_frequent(self) -> ScoredPair:
        left, right, _ = self._frequent.top(1)[0]
        return self._scored(left, right)

    def merge(self, left: str, right: str) -> str:
        """Join the pair wherever it stands, and give the new token."""
        token = left + right.removeprefix(PREFIX)
        length_before = self.pairs.length
        changes = self.pairs.merge(left, right, token)
        self._frequent.update(changes)
        merged = length_before - self.pairs.length
        self.symbol_counts[token] += merged
        self.symbol_counts[left] -= merged
        self.symbol_counts[right] -= merged
        self._rescore({*changes, *self._pairs_with[left], *self._pairs_with[right]})
        return token

    def _scored(self, left: str, right: str) -> ScoredPair:
        symbols = self.symbol_counts
        return ScoredPair(
            left, right, self.pairs.counts[left, right], symbols[left], symbols[right]
        )

    def _rescore(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            self._forget(pair)
            if pair in self.pairs.counts and not _spells_prefix(*pair):
                self._enter(pair)
        if len(self._queue) > 3 * len(self._entries):
            self._queue = list(self._entries.values())
            heapify(self._queue)

    def _forget(self, pair: Pair) -> None:
        if entry := self._entries.pop(pair, None):
            self._with_score[entry[0]] -= 1
            if not self._with_score[entry[0]]:
                self._with_score.pop(entry[0])
            for symbol in pair:
                self._pairs_with[symbol].discard(pair)

    def _enter(self, pair: Pair) -> None:
        left, right = pair
        product = self.symbol_counts[left] * self.symbol_counts[right]
        score = self.pairs.counts[pair] * self._scale // product
        self._entries[pair] = entry = (-score, self.pairs.first_slot(pair), pair)
        self._with_score[-score] += 1
        self._pairs_with[left].add(pair)
        self._pairs_with[right].add(pair)
        heappush(self._queue, entry)


def _spells_prefix(left: str, right: str) -> bool:
    """A token that starts a word with `##` would be taken for one that continues a word."""
    return left == "#" and right.startswith(PREFIX + "#")
