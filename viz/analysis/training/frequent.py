"""The pairs in order of their counts, for BPE to pick from."""

from collections import Counter
from collections.abc import Callable, Mapping
from heapq import heapify, heappop, heappush

from viz.analysis.training.pairs import Candidate, Pair, PairCounts

_Entry = tuple[int, int, Pair]  # minus the count, then the first slot: the best sorts first


class FrequentPairs:
    """A queue of the pairs that `allowed` lets merge. Its answer for a pair must not change."""

    def __init__(self, pairs: PairCounts, allowed: Callable[[Pair], bool]) -> None:
        self._pairs = pairs
        self._allowed = allowed
        self._refused: set[Pair] = set()
        self.with_count = Counter(pairs.counts.values())  # how many pairs have each count
        self._queue = [self._entry(pair) for pair in pairs.counts]
        heapify(self._queue)

    def top(self, wanted: int) -> list[Candidate]:
        """The pairs with the highest counts. Of those that tie, the one met first comes first."""
        counts = self._pairs.counts
        top: list[_Entry] = []
        while self._queue and len(top) < wanted:
            negated, _, pair = entry = heappop(self._queue)
            if pair not in counts:
                continue
            # A count only ever falls, so an outdated entry is too high up, never too low.
            if counts[pair] != -negated:
                heappush(self._queue, self._entry(pair))
            elif self._allowed(pair):
                top.append(entry)
            else:
                self._refused.add(pair)
                self.with_count[counts[pair]] -= 1
        for entry in top:
            heappush(self._queue, entry)
        return [Candidate(*pair, -negated) for negated, _, pair in top]

    def update(self, changes: Mapping[Pair, int]) -> None:
        """Take in what a merge did to the counts."""
        counts, with_count = self._pairs.counts, self.with_count
        for pair, change in changes.items():
            if not change or pair in self._refused:
                continue
            count = counts.get(pair, 0)
            with_count[count] += 1
            if before := count - change:
                with_count[before] -= 1
            else:
                heappush(self._queue, self._entry(pair))

    def _entry(self, pair: Pair) -> _Entry:
        return -self._pairs.counts[pair], self._pairs.first_slot(pair), pair
