"""Unigram: of all the ways to cut a word into listed pieces, take the one that scores highest.

The loop itself is in `viterbi.py`, and its textbook form in `viz/textbook.py`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import ClassVar, NamedTuple

from viz.core.aligned import Span
from viz.core.errors import quote
from viz.core.lexicon import Lexicon
from viz.core.models.base import Encoded, Method
from viz.core.models.scored import ScoredModel
from viz.core.models.steps import Lookup, Step
from viz.core.models.viterbi import BestPaths, Edge, read_back, viterbi
from viz.core.spec import Spec

UNKNOWN_PENALTY = 10.0
# In a word of up to this length, every part is looked up. Their spans are listed once, by length.
_SHORT_WORD = 20
_ALL_SPANS = [list(combinations(range(length + 1), 2)) for length in range(_SHORT_WORD + 1)]


class Candidate(NamedTuple):
    """A piece that could end a path at some position."""

    text: str
    start: int
    score: float
    total: float  # its score plus that of the best path to its start
    known: bool


@dataclass(frozen=True, slots=True)
class Choice(Step):
    """The best path to position `end` was chosen. `candidates` has the winner first."""

    end: int
    candidates: tuple[Candidate, ...]


class Unigram(ScoredModel):
    about = "Scores every way to cut a word into listed pieces, and keeps the best."
    telltale_keys: ClassVar[tuple[str, ...]] = ("vocab",)
    method: Method = "lattice"

    def configure(self, spec: Spec) -> None:
        super().configure(spec)
        self.unknown_score = min(self.scores, default=0.0) - UNKNOWN_PENALTY
        self._lexicon = Lexicon(self.pieces)

    def encode(self, word: str) -> Encoded:
        best = viterbi(self._lattice(word), len(word))
        if self.unk_id is None:
            self._refuse_unknowns(word, best)
        return self._tokens(word, best)

    def _lattice(self, word: str) -> list[Edge]:
        """Every listed piece in the word, and every unlisted character, in order of start."""
        id_of, scores = self.matchable.get, self.scores
        lattice = [
            (start, end, scores[piece_id])
            for start, end in self._spans(word)
            if (piece_id := id_of(word[start:end])) is not None
        ]
        if not all(map(self.matchable.__contains__, word)):
            unlisted = (at for at, character in enumerate(word) if character not in self.matchable)
            lattice += [(at, at + 1, self.unknown_score) for at in unlisted]
            lattice.sort()
        return lattice

    def _spans(self, word: str) -> Iterable[Span]:
        """The parts of the word that could be pieces."""
        if len(word) <= _SHORT_WORD:
            return _ALL_SPANS[len(word)]
        return ((at, end) for at in range(len(word)) for end in self._lexicon.ends(word, at))

    def _refuse_unknowns(self, word: str, best: BestPaths) -> None:
        """The library refuses an unknown that wins at any position, even off the final path."""
        _, starts = best
        for at, character in enumerate(word):
            if starts[at + 1] == at and character not in self.matchable:
                problem = f"{quote(character)} needs the unknown token, but there is none"
                raise self.spec.refuse(problem, "unk_id")

    def _tokens(self, word: str, best: BestPaths) -> Encoded:
        """The pieces of the best path, with their ids."""
        _, starts = best
        path = read_back(starts)
        pieces, ids = [], []
        for start, end in path:
            piece = word[start:end]
            piece_id = self.matchable.get(piece)
            if piece_id is None or piece_id == self.unk_id:
                return self._tokens_with_unknowns(word, self._fuse_unknowns(word, path), best)
            pieces.append(piece)
            ids.append(piece_id)
        return Encoded(tuple(ids), tuple(pieces), tuple(path), (), best)

    def _fuse_unknowns(self, word: str, path: list[Span]) -> list[Span]:
        """Unknown pieces that are neighbours become one."""
        fused: list[Span] = []
        follows_unknown = False
        for start, end in path:
            is_unknown = self.matchable.get(word[start:end]) in (None, self.unk_id)
            if is_unknown and follows_unknown:
                start, _ = fused.pop()
            fused.append((start, end))
            follows_unknown = is_unknown
        return fused

    def _tokens_with_unknowns(self, word: str, path: list[Span], best: BestPaths) -> Encoded:
        ids: list[int] = []
        tokens: list[str] = []
        ranges: list[Span] = []
        lost: list[tuple[int, int, str]] = []
        for start, end in path:
            text = word[start:end]
            if text in self.matchable:
                ids.append(self.matchable[text])
                tokens.append(text)
            elif (step := self._fall_back(word, start, end)).kind == "unknown":
                ids.append(self.unk_id or 0)
                tokens.append(text)  # as in the library, an unknown token shows its text
                lost.append((start, end, "unknown"))
            else:
                ids += map(self.vocab.__getitem__, step.tokens)
                tokens += step.tokens
            ranges += [(start, end)] * (len(ids) - len(ranges))
        return Encoded(ids, tokens, ranges, lost, best)

    def own_ranges(self, word: str, encoded: Encoded) -> Sequence[Span]:
        """The library gives each byte of an unlisted stretch the range of all of it."""
        if not self.byte_fallback:
            return encoded.ranges
        ranges: list[Span] = []
        for (start, end), tokens in groupby(encoded.ranges):
            if len(list(tokens)) == 1:
                ranges.append((start, end))
            else:
                ranges += [(at, at + 1) for at in range(start, end) for _ in word[at].encode()]
        return ranges

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        return self.steps_within(word, encoded, (0, len(word)))

    def steps_within(self, word: str, encoded: Encoded, within: Span) -> list[Step]:
        first, last = within
        outcome = []
        for step in self.outcome(word, encoded):
            start, end = max(step.start, first), min(step.end, last)
            if step.kind == "byte_fallback" and start < end:  # only its bytes that are within
                outcome.append(self._fall_back(word, start, end))
            elif first <= step.start < last:
                outcome.append(step)
        return [*self.choices(word, encoded, first, last), *outcome]

    def choices(self, word: str, encoded: Encoded, first: int, last: int) -> list[Choice]:
        """The choice at each position after `first`, up to `last`."""
        totals, starts = encoded.log
        ending_at: dict[int, list[Candidate]] = {end: [] for end in range(first + 1, last + 1)}
        skipped = max(first - self._lexicon.longest, 0)
        for start, end, score in self._lattice(word[skipped:last]):
            start, end = skipped + start, skipped + end
            if end > first:
                text, total = word[start:end], totals[start] + score
                ending_at[end].append(Candidate(text, start, score, total, text in self.matchable))
        choices = []
        for end, candidates in ending_at.items():
            ranked = sorted(candidates, key=lambda c: (c.start != starts[end], -c.total))
            choices.append(Choice("choice", end, tuple(ranked)))
        return choices

    def outcome(self, word: str, encoded: Encoded) -> list[Lookup]:
        """What each piece of the best path became."""
        steps = []
        tokens_for: dict[Span, list[str]] = {}
        for span, token in zip(encoded.ranges, encoded.tokens, strict=True):
            tokens_for.setdefault(span, []).append(token)
        for (start, end), tokens in tokens_for.items():
            text = word[start:end]
            if text in self.matchable:
                kind = "hit"
            else:
                kind = "unknown" if tokens == [text] else "byte_fallback"
            steps.append(Lookup(kind, text, start, end, tuple(tokens)))
        return steps
