"""Byte-pair encoding: start from single symbols, and keep merging the pair of lowest rank."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from viz.core.aligned import Span, cover
from viz.core.models.base import Encoded, Lookup, Model, Step, read_vocab
from viz.core.models.merge_list import read_merges
from viz.core.spec import Spec, describe

_GONE = -1  # in place of a symbol that merged into its left neighbour, and past the word's end
_LOSSES = {"drop": "dropped", "unknown": "unknown"}


@dataclass(frozen=True, slots=True)
class Merge(Step):
    """`left` and `right` became `token`. `position` is the left one's index at that moment."""

    left: str
    right: str
    rank: int
    position: int
    token: str


class Log(NamedTuple):
    """How one word was built."""

    symbols: list[int]  # the ids that it started from
    ranges: list[Span]  # their places in the word; empty with no look-ups, when each is a character
    lookups: list[Lookup]  # what became of characters that are not in the vocabulary
    merges: list[tuple[int, int, int]]  # rank, then the left and right slots in `symbols`


class BPE(Model):
    about = "Starts each word as single symbols, then keeps merging the pair with the lowest rank."
    telltale_keys = ("merges",)

    def configure(self, spec: Spec) -> None:
        self.vocab = read_vocab(spec)
        self.unk_token = spec.optional("unk_token", str)
        self.fuse_unk = spec.get("fuse_unk", bool, False)
        self.byte_level = spec.version == "2.0" and spec.get("byte_level", bool, False)
        self.byte_fallback = spec.get("byte_fallback", bool, False) and not self.byte_level
        self.ignore_merges = spec.get("ignore_merges", bool, False)
        self.prefix = spec.affix("continuing_subword_prefix", "")
        self.suffix = spec.affix("end_of_word_suffix", "")
        self.dropout = spec.data.get("dropout") or 0
        if type(self.dropout) not in (int, float) or not 0 <= self.dropout <= 1:
            raise spec.refuse(f"expected 0 to 1, found {describe(self.dropout)}", "dropout")
        self.pairs, self.made = read_merges(spec, self.vocab, self.prefix)
        # A pair that is listed twice keeps its last rank.
        self.ranks = dict(zip(self.pairs, range(len(self.pairs)), strict=True))
        if not self.pairs:
            self.about = "Looks up each character on its own, as there are no merges."
        if self.ignore_merges:
            self.about = f"Takes a word whole if it is listed. If not, {self.about.lower()}"

    def encode(self, word: str) -> Encoded:
        if self.ignore_merges and word in self.vocab:
            return Encoded([self.vocab[word]], [word], [(0, len(word))])
        symbols, ranges, lookups = self._start(word)
        slots, merges = self._merge(symbols)

        kept = [slot for slot, token_id in enumerate(slots) if token_id != _GONE]
        ids = [slots[slot] for slot in kept]
        tokens = list(map(self.token_of.__getitem__, ids))
        bounds = list(pairwise([*kept, len(symbols)]))
        log = Log(symbols, ranges, lookups, merges)
        if not lookups:
            return Encoded(ids, tokens, bounds, (), log)
        # After a look-up, symbols may be missing or out of order.
        covered = [cover(ranges[first:last]) for first, last in bounds]
        lost = [(s.start, s.end, _LOSSES[s.kind]) for s in lookups if s.kind in _LOSSES]
        return Encoded(ids, tokens, covered, lost, log)

    def _merge(self, symbols: list[int]) -> tuple[list[int], list[tuple[int, int, int]]]:
        """The algorithm itself. A queue of pairs and a linked list of symbols keep it n log n."""
        rank_of = self.ranks.get
        length = len(symbols)
        slots = [*symbols, _GONE]
        before = list(range(-1, length))
        after = list(range(1, length + 1))
        ranks = list(map(rank_of, pairwise(slots)))  # of the pair that starts at each slot
        # The queue holds rank and slot as one number, which sorts as the two would, but faster.
        queue = [rank * length + left for left, rank in enumerate(ranks) if rank is not None]
        heapify(queue)
        merges = []
        while queue:
            rank, left = divmod(heappop(queue), length)  # the lowest rank; on a tie, the leftmost
            if ranks[left] != rank:
                continue  # one of the two has merged with another neighbour since
            right = after[left]
            merges.append((rank, left, right))
            merged = slots[left] = self.made[rank]
            slots[right] = _GONE
            ranks[left] = ranks[right] = None
            previous, following = before[left], after[right]
            after[left], before[following] = following, left
            # The new symbol forms a new pair with each of its neighbours.
            if previous >= 0:
                ranks[previous] = new_rank = rank_of((slots[previous], merged))
                if new_rank is not None:
                    heappush(queue, new_rank * length + previous)
            if following < length:
                ranks[left] = new_rank = rank_of((merged, slots[following]))
                if new_rank is not None:
                    heappush(queue, new_rank * length + left)
        return slots, merges

    def spell(self, word: str) -> list[str]:
        """Each character as the vocabulary would list it, with the prefix and the suffix."""
        spelled = [word[0], *(self.prefix + c for c in word[1:])] if self.prefix else list(word)
        spelled[-1] += self.suffix
        return spelled

    def _start(self, word: str) -> tuple[list[int], list[Span], list[Lookup]]:
        """The symbols before any merge, their ranges, and the fate of unlisted characters."""
        spelled = self.spell(word) if self.prefix or self.suffix else word
        try:
            return list(map(self.vocab.__getitem__, spelled)), [], []
        except KeyError:
            return self._start_with_unlisted(spelled)

    def _start_with_unlisted(
        self, spelled: Sequence[str]
    ) -> tuple[list[int], list[Span], list[Lookup]]:
        placed: list[tuple[int, Span]] = []
        lookups: list[Lookup] = []
        # As in the library, an unknown token waits to be fused, and byte tokens overtake it.
        waiting: list[tuple[int, Span]] = []
        for start, symbol in enumerate(spelled):
            here = (start, start + 1)
            if symbol in self.vocab:
                placed += [*waiting, (self.vocab[symbol], here)]
                waiting = []
            elif self.byte_fallback and (tokens := self.byte_tokens(symbol)):
                placed += [(self.vocab[token], here) for token in tokens]
                lookups.append(Lookup("byte_fallback", symbol, *here, tokens))
            elif self.unk_token is None:
                lookups.append(Lookup("drop", symbol, *here, ()))
            else:
                lookups.append(Lookup("unknown", symbol, *here, (self.unk_token,)))
                if waiting and self.fuse_unk:
                    here = (waiting.pop()[1][0], start + 1)
                placed += waiting
                waiting = [(self.unknown_id(symbol), here)]
        placed += waiting
        return [token_id for token_id, _ in placed], [span for _, span in placed], lookups

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        log: Log | None = encoded.log
        if log is None:
            return [Lookup("whole_word", word, 0, len(word), (word,))]
        lookups = log.lookups
        if not self.pairs:  # with nothing to merge, the look-ups are the whole story
            unlisted = {step.start: step for step in lookups}
            lookups = [
                unlisted.get(start) or Lookup("hit", symbol, start, start + 1, (symbol,))
                for start, symbol in enumerate(self.spell(word))
            ]
        return [*lookups, *self._merge_steps(log)]

    def _merge_steps(self, log: Log) -> Iterator[Merge]:
        # A Fenwick tree counts the emptied slots to the left, to turn a slot into a position.
        gone = [0] * (len(log.symbols) + 1)
        for rank, left, right in log.merges:
            position = node = left
            while node:
                position -= gone[node]
                node &= node - 1
            node = right + 1
            while node < len(gone):
                gone[node] += 1
                node += node & -node
            first, second, made = (self.token_of[i] for i in (*self.pairs[rank], self.made[rank]))
            yield Merge("merge", first, second, rank, position, made)

    def with_first_merges(self, count: int) -> "BPE":
        """This model as if its training had stopped after `count` merges."""
        model = copy.copy(self)
        model.ranks = {pair: rank for pair, rank in self.ranks.items() if rank < count}
        model.ignore_merges = False
        model._forget()
        return model
