"""Unigram: of all the ways to cut a word into listed pieces, take the one that scores highest."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from viz.core.aligned import Span
from viz.core.errors import quote
from viz.core.lexicon import Lexicon
from viz.core.models.base import Encoded, Lookup, Model, Step
from viz.core.spec import Spec, describe

_UNKNOWN_PENALTY = 10.0
_LARGEST_SCORE = sys.float_info.max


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


class Unigram(Model):
    about = "Scores every way to cut a word into listed pieces, and keeps the best."
    telltale_keys = ("vocab",)

    def configure(self, spec: Spec) -> None:
        self.pieces, self.scores = _read_pieces(spec)
        spec.check_text(self.pieces, "vocab")
        self.vocab = dict(zip(self.pieces, range(len(self.pieces)), strict=True))
        self.byte_fallback = spec.get("byte_fallback", bool, False)
        self.unk_id = spec.optional("unk_id", int)
        if self.unk_id is not None and not 0 <= self.unk_id < len(self.pieces):
            raise spec.refuse(f"the vocabulary has no entry {quote(self.unk_id)}", "unk_id")
        self.unk_token = None if self.unk_id is None else self.pieces[self.unk_id]
        self.unknown_score = min(self.scores, default=0.0) - _UNKNOWN_PENALTY
        self._lexicon = Lexicon(self.pieces)

    @property
    def size(self) -> int:
        return len(self.pieces)  # a piece may be listed twice

    def _tokens_by_id(self) -> dict[int, str]:
        return dict(enumerate(self.pieces))

    def _edges(self, word: str) -> Iterator[tuple[int, int, int | None, float]]:
        """The lattice, by start: each piece's start, end, id (None if unknown) and score."""
        id_of, scores = self.vocab.get, self.scores
        for start, character in enumerate(word):
            for end in self._lexicon.ends(word, start):
                if (piece_id := id_of(word[start:end])) is not None:
                    yield start, end, piece_id, scores[piece_id]
            if character not in self.vocab:
                yield start, start + 1, None, self.unknown_score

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

        path: list[Span] = []
        unknown = (None, self.unk_id)
        end = len(word)
        while end:
            start = starts[end]
            while start and last[end] in unknown and last[start] in unknown:  # neighbours fuse
                start = starts[start]
            path.append((start, end))
            end = start
        return self._spell(word, path[::-1], (totals, starts))

    def _spell(self, word: str, path: list[Span], log: tuple[list[float], list[int]]) -> Encoded:
        ids: list[int] = []
        tokens: list[str] = []
        ranges: list[Span] = []
        lost: list[tuple[int, int, str]] = []
        for start, end in path:
            text = word[start:end]
            falls_back = self.byte_fallback and text not in self.vocab
            for token in (falls_back and self.byte_tokens(text)) or (text,):
                if token in self.vocab:
                    ids.append(self.vocab[token])
                else:
                    assert self.unk_id is not None  # or `encode` would have refused
                    ids.append(self.unk_id)
                    lost.append((start, end, "unknown"))
                tokens.append(token)
                ranges.append((start, end))
        return Encoded(ids, tokens, ranges, lost, log)

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        return [*self.choices(word, encoded, 0, len(word)), *self.outcome(word, encoded)]

    def choices(self, word: str, encoded: Encoded, first: int, last: int) -> list[Choice]:
        """The choice at each position after `first`, up to `last`."""
        totals, starts = encoded.log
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
            kind = (
                "hit" if text in self.vocab else "unknown" if tokens == [text] else "byte_fallback"
            )
            steps.append(Lookup(kind, text, start, end, tuple(tokens)))
        return steps


def _read_pieces(spec: Spec) -> tuple[list[str], list[float]]:
    entries = spec.get("vocab", list)
    for index, entry in enumerate(entries):
        if not (
            type(entry) is list
            and len(entry) == 2
            and type(entry[0]) is str
            and type(entry[1]) in (float, int)
            and abs(entry[1]) < _LARGEST_SCORE
        ):
            found = quote(entry) if type(entry) is list else describe(entry)
            raise spec.refuse(f"expected [piece, score], found {found}", f"vocab[{index}]")
    return [entry[0] for entry in entries], [float(entry[1]) for entry in entries]
