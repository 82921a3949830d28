"""The pairs in order of their counts, for BPE to pick from."""

from collections import Counter
from collections.abc import Callable, Mapping
from heapq import heapify, heappop, heappush

from viz.analysis.training.pairs import Candidate, Pair

# Of pairs with the same count, the one with the least key comes first. A pair's key may change
# only when its count does.
TieOrder = Callable[[Pair], object]

_Entry = tuple[int, object, Pair]  # minus the count, then the key for ties: the best sorts first


class PairQueue:
    """A queue of the pairs that `allowed` lets merge. Its answer for a pair must not change."""

    def __init__(
        self,
        counts: Mapping[Pair, int],
        order: TieOrder,
        allowed: Callable[[Pair], bool] = lambda pair: True,
    ) -> None:
        """The caller keeps `counts` up to date, and passes each change to `update`."""
        self._counts = counts
        self._order = order
        self._allowed = allowed
        self._refused: set[Pair] = set()
        self.with_count = Counter(counts.values())  # how many pairs have each count
        self._queue = [self._entry(pair) for pair in counts]
        heapify(self._queue)

    def top(self, wanted: int) -> list[Candidate]:
        """The pairs with the highest counts, the best first."""
        counts = self._counts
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
        counts, with_count = self._counts, self.with_count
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
        return -self._counts[pair], self._order(pair), pair
