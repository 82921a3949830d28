"""BPE as SentencePiece runs it. There is no list of merges: two neighbours may merge if their
joined text is a piece, and the piece with the highest score goes first.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from viz.core.aligned import Span
from viz.core.models.base import Encoded, MergeRule
from viz.core.models.merge_loop import Applied, merge_pairs
from viz.core.models.merging import MergeLog, MergingModel
from viz.core.models.scored import ScoredModel
from viz.core.models.steps import Lookup, Merge, Step
from viz.core.spec import Spec


@dataclass(frozen=True, slots=True)
class ScoredMerge(Merge):
    """Its rank is the token's place in order of score. Tied scores share a rank."""

    score: float


class SentencePieceBPE(ScoredModel, MergingModel):
    about = (
        "Starts each word as single characters, then keeps merging the two neighbours "
        "that make the piece with the highest score."
    )

    def configure(self, spec: Spec) -> None:
        super().configure(spec)
        # An unused piece takes part in the merging, and is split again if it is left at the end.
        self._unused = self._listed("unused")
        self.matchable = self._vocab_without(self._listed("reserved"))
        scores = {
            piece: _ordered(self.scores[piece_id])
            for piece, piece_id in self.matchable.items()
            if len(piece) > 1
        }
        places: dict[float, int] = {}
        for place, score in enumerate(sorted(scores.values(), reverse=True)):
            places.setdefault(score, place)
        self._ranks = {piece: places[score] for piece, score in scores.items()}
        self.merge_count = len(self._ranks)
        if not self._ranks:
            self.method = "lookups"
            self.about = "Looks up each character on its own."

    def encode(self, word: str) -> Encoded:
        slots, merges = merge_pairs(word, self._rank_of_pair, self._join)
        if not self._unused.isdisjoint(slots):
            merges = self._split_unused(word, slots, merges)

        tokens: list[str] = []
        ranges: list[Span] = []
        lookups: list[Lookup] = []
        for start, end, is_piece in self._parts(slots):
            if is_piece:
                tokens.append(word[start:end])
            else:
                lookups.append(self._fall_back(word, start, end))
                tokens += lookups[-1].tokens
            ranges += [(start, end)] * (len(tokens) - len(ranges))
        ids = [self.vocab[token] for token in tokens]
        lost = [(step.start, step.end, "unknown") for step in lookups if step.kind == "unknown"]
        return Encoded(ids, tokens, ranges, lost, MergeLog(word, (), (), merges, lookups))

    def _parts(self, slots: list[str | None]) -> list[tuple[int, int, bool]]:
        """Each final symbol's range, and whether it is a piece. Unknown neighbours are fused."""
        parts: list[tuple[int, int, bool]] = []
        for start, symbol in enumerate(slots):
            if symbol is None:
                continue
            end = start + len(symbol)
            is_piece = symbol in self.matchable and symbol not in self._unused
            if not (is_piece or self.byte_fallback) and parts and not parts[-1][2]:
                start = parts.pop()[0]
            parts.append((start, end, is_piece))
        return parts

    def _split_unused(
        self, word: str, slots: list[str | None], merges: list[Applied]
    ) -> list[Applied]:
        """Take back, in `slots`, each merge that left an unused piece. Gives the other merges."""
        kept = []
        settled = set()  # the slots whose last merge has been met and stands
        for rank, left, right in reversed(merges):
            symbol = slots[left]
            if left not in settled and symbol is not None and symbol in self._unused:
                slots[left], slots[right] = word[left:right], word[right : left + len(symbol)]
            else:
                settled.add(left)
                kept.append((rank, left, right))
        return kept[::-1]

    def _rank_of_pair(self, pair: tuple[str, str]) -> int | None:
        return self._ranks.get(pair[0] + pair[1])

    def rank_of(self, left: str, right: str) -> int | None:
        return self._ranks.get(left + right)

    def _join(self, left: str, right: str, rank: int) -> str:
        return left + right

    def _token(self, symbol: str) -> str:
        return symbol

    def _step(self, left: str, right: str, rank: int, position: int, token: str) -> Merge:
        score = self.scores[self.vocab[token]]
        return ScoredMerge("merge", left, right, rank, position, token, score)

    def steps_within(self, word: str, encoded: Encoded, within: Span) -> Sequence[Step]:
        steps = super().steps_within(word, encoded, within)
        if self.merge_count:
            return steps
        # With nothing to merge, the look-ups are the whole story.
        hits = [
            Lookup("hit", token, start, end, (token,))
            for token, (start, end) in zip(encoded.tokens, encoded.ranges, strict=True)
            if within[0] <= start < within[1] and token == word[start:end]
        ]
        unlisted = [step for step in steps if isinstance(step, Lookup)]
        return sorted([*hits, *unlisted], key=lambda step: step.start)

    def _merge_rules(self) -> Iterator[MergeRule]:
        """Wherever a piece comes about, its characters have merged as they do on their own."""
        for piece, rank in sorted(self._ranks.items(), key=lambda entry: entry[1]):
            slots, merges = merge_pairs(piece, self._rank_of_pair, self._join)
            if slots[0] == piece:
                cut = merges[-1][2]
                left, right = self.vocab.get(piece[:cut]), self.vocab.get(piece[cut:])
                if left is not None and right is not None:
                    yield MergeRule(rank, left, right, self.vocab[piece])

    def tied_pieces(self) -> list[str]:
        """The pieces that share their score with another."""
        counts = Counter(self._ranks.values())
        return [piece for piece, rank in self._ranks.items() if counts[rank] > 1]

    def merges_unlisted_characters(self) -> bool:
        return not self.matchable.keys() >= set("".join(self._ranks))

    def with_first_merges(self, count: int) -> Self:
        model = self._copy()
        model._ranks = {piece: rank for piece, rank in self._ranks.items() if rank < count}
        return model


def _ordered(score: float) -> float:
    """SentencePiece compares the bits of two scores, so that 0.0 beats -0.0."""
    return score or math.copysign(math.ulp(0.0), score)
