"""What the model logged for a word, indexed so that a page of a long one costs only its share."""

from bisect import bisect_left
from functools import cached_property

from viz.core.aligned import Span
from viz.core.models.base import Encoded, Lookup, Model
from viz.core.models.bpe import BPE
from viz.core.models.unigram import Unigram


class WordRecord:
    def __init__(self, model: Model, word: str, encoded: Encoded) -> None:
        self.model = model
        self.word = word
        self.encoded = encoded

    @cached_property
    def _lookups(self) -> list[Lookup]:
        model, word, encoded = self.model, self.word, self.encoded
        if isinstance(model, Unigram):
            return model.outcome(word, encoded)
        if isinstance(model, BPE) and model.pairs and encoded.log:
            return list(encoded.log.lookups)
        return [step for step in model.steps(word, encoded) if isinstance(step, Lookup)]

    def lookups(self, within: Span) -> list[Lookup]:
        if within == (0, len(self.word)):  # WordPiece's last step may go back to the start
            return self._lookups
        first, last = (bisect_left(self._lookups, at, key=lambda s: s.start) for at in within)
        return self._lookups[first:last]

    @cached_property
    def _merge_into(self) -> dict[int, int]:
        """BPE: for each slot that was emptied, the index of the merge that did it."""
        return {right: index for index, (_, _, right) in enumerate(self.encoded.log.merges)}

    @cached_property
    def token_slots(self) -> list[int]:
        """BPE: the slot at which each token starts, then the number of slots."""
        slots = range(len(self.encoded.log.symbols) + 1)
        return [slot for slot in slots if slot not in self._merge_into]

    def merges(self, low: int, high: int) -> list[tuple[int, int, int]]:
        """BPE: the merges among these slots, in order."""
        found = (self._merge_into[slot] for slot in range(low, high) if slot in self._merge_into)
        return [self.encoded.log.merges[index] for index in sorted(found)]
