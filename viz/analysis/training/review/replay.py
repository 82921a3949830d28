"""Replaying someone's merges with the right counts, up to the first that is wrong."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from viz.analysis.training.bpe.ties import TieRule
from viz.analysis.training.bpe.trainer import CANDIDATES_KEPT, TrainingStep
from viz.analysis.training.pair_queue import PairQueue
from viz.analysis.training.pairs import Candidate, Pair, PairCounts
from viz.analysis.training.review.orders import RULES, TieBreak, tie_breaks
from viz.analysis.training.scheme import Scheme
from viz.progress import Progress, no_progress

WORDS_KEPT = 6
_SYMBOLS_AROUND = 12  # of a long word, on each side of the pair


class WordWithPair(NamedTuple):
    symbols: list[str]  # as they stand at the wrong merge. Of a long word, those round the pair
    occurrences: int  # what this word adds to the pair's count
    cut_before: bool
    cut_after: bool


class CountedPair(NamedTuple):
    left: str
    right: str
    occurrences: int
    words: list[WordWithPair]  # those that add most


class WrongMerge(NamedTuple):
    step: int
    theirs: CountedPair
    expected: CountedPair | None  # None if no pair is left

    @property
    def is_tie(self) -> bool:
        return self.expected is not None and self.theirs.occurrences == self.expected.occurrences


class Replay:
    """A right trainer that is told which pair to merge. With no `rule`, any tied pair will do."""

    def __init__(self, words: Counter[str], scheme: Scheme, rule: TieRule | None) -> None:
        self.words, self.scheme, self.rule = words, scheme, rule
        self.pairs = pairs = PairCounts((scheme.start(word), n) for word, n in words.items())
        self.length = pairs.length  # before any merge
        self.steps: list[TrainingStep] = []
        # A queue for each way of breaking ties that gives all the merges so far.
        self.following = {
            each: PairQueue(pairs.counts, each.order(pairs, scheme)) for each in tie_breaks(scheme)
        }
        self.left_at: dict[TieBreak, int] = {}  # the step at which each of the others was left
        self._queue = self.following[RULES[rule or "first"]]

    def follow(self, merges: Sequence[Pair], progress: Progress = no_progress) -> WrongMerge | None:
        """Make these merges, and stop before the first that is wrong."""
        for step, pair in enumerate(merges):
            if not self._is_right(pair):
                expected = self._expected()
                counted = expected and self._counted(expected)
                return WrongMerge(step, self._counted(pair), counted)
            self.merge(pair)
            progress((step + 1) / len(merges))
        return None

    def top(self) -> list[Candidate]:
        return self._queue.top(CANDIDATES_KEPT)

    def merge(self, pair: Pair) -> None:
        """Merge one of the most frequent pairs."""
        chosen = Candidate(*pair, self.pairs.counts[pair])
        candidates = [chosen, *(other for other in self.top() if other != chosen)]
        tied = self._queue.with_count[chosen.occurrences]
        if tied > 1:
            for each in [each for each, queue in self.following.items() if _best(queue) != pair]:
                del self.following[each]
                self.left_at[each] = len(self.steps)
        token = "".join(pair)
        changes = self.pairs.merge(*pair, token)
        for queue in {self._queue, *self.following.values()}:
            queue.update(changes)
        self.steps.append(
            TrainingStep(*chosen, token, candidates[:CANDIDATES_KEPT], tied, self.pairs.length)
        )

    def _is_right(self, pair: Pair) -> bool:
        best = _best(self._queue)
        if best is None or self.rule:
            return pair == best
        return self.pairs.counts.get(pair) == self.pairs.counts[best]

    def _expected(self) -> Pair | None:
        """With no rule set, ties go the way that they have gone so far."""
        own = [] if self.rule else list(self.following.values())
        return _best(own[0] if own else self._queue)

    def _counted(self, pair: Pair) -> CountedPair:
        holding = (
            (places, symbols, count)
            for symbols, count in self.pairs.words()
            if (places := [at for at, each in enumerate(pairwise(symbols)) if each == pair])
        )
        words = []
        for places, symbols, count in nlargest(WORDS_KEPT, holding, lambda w: len(w[0]) * w[2]):
            start, end = max(places[0] - _SYMBOLS_AROUND, 0), places[0] + 2 + _SYMBOLS_AROUND
            added = len(places) * count
            words.append(WordWithPair(symbols[start:end], added, start > 0, end < len(symbols)))
        return CountedPair(*pair, self.pairs.counts.get(pair, 0), words)


def _best(queue: PairQueue) -> Pair | None:
    return next(((left, right) for left, right, _ in queue.top(1)), None)
