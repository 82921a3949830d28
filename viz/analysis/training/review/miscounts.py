"""The counts of pairs as a trainer with a mistake has them."""

from viz.analysis.training.pairs import Pair, PairCounts


class Counts:
    """The right counts. Each subclass makes one mistake, in `believed`."""

    def __init__(self, pairs: PairCounts) -> None:
        self.pairs = pairs
        self.counts = dict(pairs.counts)
        self.counts = {pair: self.believed(pair) for pair in pairs.counts}

    def believed(self, pair: Pair) -> int:
        """The count that the trainer gives a pair whose true count has just changed."""
        return self.pairs.counts.get(pair, 0)

    def merge(self, merged: Pair) -> dict[Pair, int]:
        """Gives the change in each pair's count, as `PairCounts.merge` does."""
        changes = {}
        for pair in self.pairs.merge(*merged, "".join(merged)):
            count = 0 if pair == merged else self.believed(pair)
            changes[pair] = count - self.counts.pop(pair, 0)
            if count:
                self.counts[pair] = count
        return changes


class WithoutOverlaps(Counts):
    def believed(self, pair: Pair) -> int:
        left, right = pair
        return self.pairs.count_without_overlaps(pair) if left == right else super().believed(pair)


class NeverLowered(Counts):
    def believed(self, pair: Pair) -> int:
        return self.counts.get(pair) or super().believed(pair)


class CountedOnce(Counts):
    def believed(self, pair: Pair) -> int:
        return self.counts.get(pair, 0)
