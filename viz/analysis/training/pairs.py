"""The count of every pair of neighbouring symbols, kept up to date as pairs merge.

A merge changes only the pairs on either side of it, so only those are counted again. The distinct
words lie end to end in one row of slots, in the order in which the corpus first has them. So the
lower a pair's first slot, the earlier it is met.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat
from sys import intern
from typing import NamedTuple

Pair = tuple[str, str]

EMPTY = ""  # between two words, and in place of a symbol that merged into its left neighbour


class Candidate(NamedTuple):
    left: str
    right: str
    occurrences: int


class PairCounts:
    def __init__(self, words: Iterable[tuple[list[str], int]]) -> None:
        """Take each distinct word's symbols, with the number of times that it occurs."""
        symbols, weights = [EMPTY], [0]
        self.length = 0
        for word, count in words:
            symbols += [*map(intern, word), EMPTY]  # equal symbols share one string
            weights += repeat(count, len(word) + 1)
            self.length += count * len(word)
        self._symbols, self._weights = symbols, weights
        self._before = array("i", range(-1, len(symbols)))
        self._after = array("i", range(1, len(symbols) + 1))

        # The left slots at which each pair has stood, in order. Some may have changed since.
        self._slots: dict[Pair, array[int]] = defaultdict(partial(array, "i"))
        for slot, pair in enumerate(pairwise(symbols)):
            if EMPTY not in pair:
                self._slots[pair].append(slot)
        self._counts = {
            pair: sum(map(weights.__getitem__, slots)) for pair, slots in self._slots.items()
        }
        self.with_count = Counter(self._counts.values())  # how many pairs have each count
        self._queue = [self._entry(pair) for pair in self._counts]
        heapify(self._queue)

    def most_frequent(self, wanted: int) -> list[Candidate]:
        """The pairs with the highest counts. Of those that tie, the one met first comes first."""
        top: list[tuple[int, int, Pair]] = []
        while self._queue and len(top) < wanted:
            negated, _, pair = entry = heappop(self._queue)
            # A count only ever falls, so an outdated entry is too high up, never too low.
            if self._counts.get(pair) == -negated:
                top.append(entry)
            elif pair in self._counts:
                heappush(self._queue, self._entry(pair))
        for entry in top:
            heappush(self._queue, entry)
        return [Candidate(*pair, -negated) for negated, _, pair in top]

    def merge(self, left: str, right: str) -> str:
        """Join the pair wherever it stands, from left to right, and give the new token."""
        symbols, before, after, slots = self._symbols, self._before, self._after, self._slots
        weights = self._weights
        token = left + right
        changes: dict[Pair, int] = defaultdict(int)
        merged = 0
        for slot in slots[left, right]:
            second = after[slot]
            if symbols[slot] != left or symbols[second] != right:
                continue  # one of the two has merged with another neighbour since
            previous, following, weight = before[slot], after[second], weights[slot]
            symbols[slot], symbols[second] = token, EMPTY
            after[slot], before[following] = following, slot
            merged += weight
            # Each neighbour loses its pair with the old symbol, and forms one with the new token.
            if neighbour := symbols[previous]:
                changes[neighbour, left] -= weight
                changes[neighbour, token] += weight
                slots[neighbour, token].append(previous)
            if neighbour := symbols[following]:
                changes[right, neighbour] -= weight
                changes[token, neighbour] += weight
                slots[token, neighbour].append(slot)
        changes[left, right] -= merged
        self.length -= merged
        for pair, change in changes.items():
            self._recount(pair, change)
        return token

    def words(self) -> Iterator[tuple[list[str], int]]:
        """Each distinct word's symbols as they now stand, and its count."""
        slot = 0
        while (slot := self._after[slot]) < len(self._symbols):
            word, count = [], self._weights[slot]
            while symbol := self._symbols[slot]:
                word.append(symbol)
                slot = self._after[slot]
            yield word, count

    def _recount(self, pair: Pair, change: int) -> None:
        old = self._counts.pop(pair, 0)
        if old:
            self.with_count[old] -= 1
        if not (count := old + change):
            del self._slots[pair]
            return
        self._counts[pair] = count
        self.with_count[count] += 1
        if not old:
            heappush(self._queue, self._entry(pair))

    def _entry(self, pair: Pair) -> tuple[int, int, Pair]:
        """The pair's place in the queue: by falling count, then by its first slot."""
        slots, symbols = self._slots[pair], self._symbols
        first = 0
        while (symbols[slots[first]], symbols[self._after[slots[first]]]) != pair:
            first += 1
        del slots[:first]
        return -self._counts[pair], slots[0], pair
