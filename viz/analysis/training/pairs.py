"""The count of every pair of neighbouring symbols, kept up to date as pairs merge.

A merge changes only the pairs on either side of it, so only those are counted again. The distinct
words lie end to end in one row of slots, in the order in which the corpus first has them. So the
lower a pair's first slot, the earlier it is met.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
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
        self.counts = {
            pair: sum(map(weights.__getitem__, slots)) for pair, slots in self._slots.items()
        }

    def merge(self, left: str, right: str, token: str) -> dict[Pair, int]:
        """Put a new token wherever the pair stands, from left to right.

        Gives the change in each pair's count. A count only falls, unless the pair is new.
        """
        symbols, before, after, slots = self._symbols, self._before, self._after, self._slots
        weights = self._weights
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
            if count := self.counts.get(pair, 0) + change:
                self.counts[pair] = count
            else:
                self.counts.pop(pair, None)
                del slots[pair]
        return changes

    def words(self) -> Iterator[tuple[list[str], int]]:
        """Each distinct word's symbols as they now stand, and its count."""
        slot = 0
        while (slot := self._after[slot]) < len(self._symbols):
            word, count = [], self._weights[slot]
            while symbol := self._symbols[slot]:
                word.append(symbol)
                slot = self._after[slot]
            yield word, count

    def count_without_overlaps(self, pair: Pair) -> int:
        """How often the pair would merge: once in `a a a`, where it stands twice."""
        symbols, after = self._symbols, self._after
        count = taken = 0
        for slot in self._slots.get(pair, ()):
            if slot != taken and (symbols[slot], symbols[after[slot]]) == pair:
                count += self._weights[slot]
                taken = after[slot]
        return count

    def first_slot(self, pair: Pair) -> int:
        """Where the pair is first met."""
        slots, symbols = self._slots[pair], self._symbols
        first = 0
        while (symbols[slots[first]], symbols[self._after[slots[first]]]) != pair:
            first += 1
        del slots[:first]
        return slots[0]
