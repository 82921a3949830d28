"""Byte-pair encoding: start from single symbols, and keep merging the pair of lowest rank.

The loop itself is in `merge_loop.py`, and its textbook form in `viz/textbook.py`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Self

from viz.core.aligned import Span, cover
from viz.core.models.base import Encoded, MergeRule, read_vocab
from viz.core.models.merge_list import read_merges
from viz.core.models.merge_loop import merge_pairs
from viz.core.models.merging import MergeLog, MergingModel
from viz.core.models.steps import Lookup, Step
from viz.core.models.unlisted import look_up_each, losses
from viz.core.spec import Spec, describe


class BPE(MergingModel):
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
        self.merge_count = len(self.pairs)
        # A pair that is listed twice keeps its last rank.
        self.ranks = dict(zip(self.pairs, range(len(self.pairs)), strict=True))
        if not self.pairs:
            self.method = "lookups"
            self.about = "Looks up each character on its own, as there are no merges."
        if self.ignore_merges:
            self.about = f"Takes a word whole if it is listed. If not, {self.about.lower()}"

    def encode(self, word: str) -> Encoded:
        if self.ignore_merges and word in self.vocab:
            return Encoded([self.vocab[word]], [word], [(0, len(word))])
        symbols, ranges, lookups = self._first_symbols(word)
        slots, merges = merge_pairs(symbols, self.ranks.get, self._join)

        ids, tokens, starts = [], [], []
        for slot, token_id in enumerate(slots):
            if token_id is not None:
                ids.append(token_id)
                tokens.append(self.token_of[token_id])
                starts.append(slot)
        bounds = tuple(pairwise([*starts, len(slots)]))
        log = MergeLog(tuple(symbols), ranges, lookups, tuple(merges))
        if not lookups:
            return Encoded(tuple(ids), tuple(tokens), bounds, (), log)
        # After a look-up, symbols may be missing or out of order.
        covered = [cover(ranges[first:last]) for first, last in bounds]
        return Encoded(ids, tokens, covered, losses(lookups), log)

    def _first_symbols(self, word: str) -> tuple[list[int], Sequence[Span], Sequence[Lookup]]:
        spelled = self.spell(word)
        try:
            return list(map(self.vocab.__getitem__, spelled)), (), ()
        except KeyError:
            return look_up_each(self, spelled, self.fuse_unk)

    def _join(self, left: int, right: int, rank: int) -> int:
        return self.made[rank]

    def _token(self, symbol: int) -> str:
        return self.token_of[symbol]

    def spell(self, word: str) -> Sequence[str]:
        if not (self.prefix or self.suffix):
            return word
        spelled = [word[0], *(self.prefix + character for character in word[1:])]
        spelled[-1] += self.suffix
        return spelled

    def steps_within(self, word: str, encoded: Encoded, within: Span) -> Sequence[Step]:
        if self.pairs or encoded.log is None:
            return super().steps_within(word, encoded, within)
        # With nothing to merge, the look-ups are the whole story.
        spelled = self.spell(word)
        unlisted = {step.start: step for step in encoded.log.lookups}
        return [
            unlisted.get(at) or Lookup("hit", spelled[at], at, at + 1, (spelled[at],))
            for at in range(*within)
        ]

    def rank_of(self, left: str, right: str) -> int | None:
        if left not in self.vocab or right not in self.vocab:
            return None
        return self.ranks.get((self.vocab[left], self.vocab[right]))

    def _merge_rules(self) -> Iterator[MergeRule]:
        for rank, (left, right) in enumerate(self.pairs):
            yield MergeRule(rank, left, right, self.made[rank])

    def with_first_merges(self, count: int) -> Self:
        model = self._copy()
        model.ignore_merges = False
        if count < self.merge_count:
            model.ranks = {pair: rank for pair, rank in self.ranks.items() if rank < count}
        return model
