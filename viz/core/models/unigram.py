"""Unigram: of all the ways to cut a word into listed pieces, take the one that scores highest."""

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
from viz.core.spec import Spec

UNKNOWN_PENALTY = 10.0
_SHORT_WORD = 20
_ALL_SPANS = [list(combinations(range(length + 1), 2)) for length in range(_SHORT_WORD + 1)]

# A piece in the lattice: its start, its end, its id (None if it is unknown) and its score.
Edge = tuple[int, int, int | None, float]


class BestPaths(NamedTuple):
    """For each position in a word, the best path that ends there."""

    totals: Sequence[float]
    starts: list[int]  # of its last piece
    last: list[int | None]  # that piece's id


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

    def _edges(self, word: str) -> list[Edge]:
        """The lattice, in order of start."""
        id_of, scores = self.matchable.get, self.scores
        edges: list[Edge] = [
            (start, end, piece_id, scores[piece_id])
            for start, end in self._spans(word)
            if (piece_id := id_of(word[start:end])) is not None
        ]
        if not all(map(self.matchable.__contains__, word)):
            unlisted = (at for at, character in enumerate(word) if character not in self.matchable)
            edges += [(at, at + 1, None, self.unknown_score) for at in unlisted]
            edges.sort(key=lambda edge: edge[0])
        return edges

    def _spans(self, word: str) -> Iterable[Span]:
        """The parts of the word that could be pieces."""
        if len(word) <= _SHORT_WORD:
            return _ALL_SPANS[len(word)]
        return ((at, end) for at in range(len(word)) for end in self._lexicon.ends(word, at))

    def encode(self, word: str) -> Encoded:
        # Viterbi. For each position: the best total so far, and that path's last piece.
        totals = [0.0] * (len(word) + 1)
        starts = [-1] * (len(word) + 1)
        last: list[int | None] = [None] * (len(word) + 1)
        for start, end, piece_id, score in self._edges(word):
            total = totals[start] + score
            if starts[end] < 0 or total > totals[end]:  # so a tie keeps the longer piece
                if piece_id is None and self.unk_id is None:
                    problem = f"{quote(word[start])} needs the unknown token, but there is none"
                    raise self.spec.refuse(problem, "unk_id")
                totals[end], starts[end], last[end] = total, start, piece_id
        return self._follow(word, BestPaths(totals, starts, last))

    def _follow(self, word: str, best: BestPaths) -> Encoded:
        """Walk the best path back from the end of the word."""
        _, starts, last = best
        path: list[Span] = []
        unknown = (None, self.unk_id)
        end = len(word)
        while end:
            start = starts[end]
            while start and last[end] in unknown and last[start] in unknown:  # neighbours fuse
                start = starts[start]
            path.append((start, end))
            end = start
        return self._spell(word, path[::-1], best)

    def _spell(self, word: str, path: list[Span], best: BestPaths) -> Encoded:
        pieces = [word[start:end] for start, end in path]
        if all(map(self.matchable.__contains__, pieces)):
            return Encoded(list(map(self.matchable.__getitem__, pieces)), pieces, path, (), best)
        ids: list[int] = []
        tokens: list[str] = []
        ranges: list[Span] = []
        lost: list[tuple[int, int, str]] = []
        for text, (start, end) in zip(pieces, path, strict=True):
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
        totals, starts, _ = encoded.log
        ending_at: dict[int, list[Candidate]] = {end: [] for end in range(first + 1, last + 1)}
        skipped = max(first - self._lexicon.longest, 0)
        for start, end, piece_id, score in self._edges(word[skipped:last]):
            start, end = skipped + start, skipped + end
            if end > first:
                total, known = totals[start] + score, piece_id is not None
                ending_at[end].append(Candidate(word[start:end], start, score, total, known))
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
