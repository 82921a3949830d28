"""What the models that merge pairs share: a log of each word, and the steps read from it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from viz.core.aligned import Span
from viz.core.models.base import Encoded, Method, Model
from viz.core.models.merge_loop import Applied
from viz.core.models.positions import positions
from viz.core.models.steps import Lookup, Merge, Step, Symbol


class MergeLog(NamedTuple):
    """How one word was built. A word that was taken whole has no log."""

    symbols: Sequence[Any]  # what `merge_pairs` started from
    ranges: Sequence[Span]  # their places in the word; empty when each is one character
    lookups: Sequence[Lookup]  # what became of unlisted characters, before the merges
    merges: Sequence[Applied]
    late_lookups: Sequence[Lookup] = ()  # the same, for those that are dealt with afterwards


class MergingModel(Model):
    """A subclass's `encode` runs `merge_pairs` and keeps a `MergeLog`."""

    method: Method = "merges"

    def _join(self, left: Any, right: Any, rank: int) -> Any:
        """The symbol that a merge makes."""
        raise NotImplementedError

    def _token(self, symbol: Any) -> str:
        """A symbol as the file spells it."""
        raise NotImplementedError

    def symbols(self, word: str, encoded: Encoded, within: Span | None = None) -> list[Symbol]:
        log: MergeLog | None = encoded.log
        if log is None:
            return []
        slots = _slots(log, within or (0, len(word)))
        spans = [log.ranges[slot] if log.ranges else (slot, slot + 1) for slot in slots]
        tokens = [self._token(log.symbols[slot]) for slot in slots]
        return [Symbol(token, *span) for token, span in zip(tokens, spans, strict=True)]

    def steps(self, word: str, encoded: Encoded) -> Sequence[Step]:
        return self.steps_within(word, encoded, (0, len(word)))

    def steps_within(self, word: str, encoded: Encoded, within: Span) -> Sequence[Step]:
        log: MergeLog | None = encoded.log
        if log is None:
            return [Lookup("whole_word", word, 0, len(word), (word,))]
        start, end = within
        return [
            *(step for step in log.lookups if start <= step.start < end),
            *self._merge_steps(log, _slots(log, within)),
            *(step for step in log.late_lookups if start <= step.start < end),
        ]

    def _merge_steps(self, log: MergeLog, slots: range) -> Iterator[Merge]:
        first, last = slots.start, slots.stop
        symbols = list(log.symbols[first:last])
        merges = [
            (rank, left - first, right - first)
            for rank, left, right in log.merges
            if first <= left and right < last
        ]
        places = positions(merges, len(symbols))
        for (rank, left, right), position in zip(merges, places, strict=True):
            pair = self._token(symbols[left]), self._token(symbols[right])
            symbols[left] = self._join(symbols[left], symbols[right], rank)
            yield self._step(*pair, rank, position, self._token(symbols[left]))

    def _step(self, left: str, right: str, rank: int, position: int, token: str) -> Merge:
        return Merge("merge", left, right, rank, position, token)


def _slots(log: MergeLog, within: Span) -> range:
    """The slots of the symbols that stand for these characters."""
    start, end = within
    if not log.ranges:
        return range(start, min(end, len(log.symbols)))
    inside = [slot for slot, span in enumerate(log.ranges) if start <= span[0] < end]
    return range(inside[0], inside[-1] + 1) if inside else range(0)
