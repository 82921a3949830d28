"""One text on its way from the user to the model's tokens, with what each stage made of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from viz.core.aligned import Aligned, Span, cover
from viz.core.models.base import Encoded, Model
from viz.core.runs import Run, concatenate


class EncodedSequence:
    """`history` holds the pieces after each stage before the model; `pieces` is its last entry."""

    def __init__(self, index: int, text: str, history: list[list[Aligned]], model: Model) -> None:
        self.index = index
        self.text = text
        self.history = history
        self._model = model
        self.pieces = history[-1]
        words = model.encode_all([piece.text for piece in self.pieces if piece.token_id is None])
        self.results = [
            words[piece.text]
            if piece.token_id is None
            else Encoded([piece.token_id], [piece.text], [(0, len(piece.text))])
            for piece in self.pieces
        ]
        if model.uses_context:
            texts = [piece.text if piece.token_id is None else None for piece in self.pieces]
            self.results = model.in_context(texts, self.results)
        self.run = Run(
            ids=concatenate([result.ids for result in self.results]),
            tokens=concatenate([result.tokens for result in self.results]),
            offsets=[
                (piece.start + start, piece.start + end)
                if piece.sources is None
                else (piece.sources[start][0], piece.sources[end - 1][1])
                for piece, result in zip(self.pieces, self.results, strict=True)
                for start, end in result.ranges
            ],
            type_id=index,
            sequence=index,
        )

    @cached_property
    def first_tokens(self) -> list[int]:
        """The index of each piece's first token, then the number of tokens."""
        return list(accumulate((len(result.ids) for result in self.results), initial=0))

    @cached_property
    def ranges(self) -> list[Sequence[Span]]:
        """For each piece, the characters of it that each of its tokens holds."""
        pieces = zip(self.pieces, self.results, strict=True)
        return [self._model.own_ranges(piece.text, result) for piece, result in pieces]

    @cached_property
    def spans(self) -> list[Span]:
        """Each token's span."""
        pieces = zip(self.pieces, self.ranges, strict=True)
        return [piece.span(*place) for piece, ranges in pieces for place in ranges]

    def lost_in_model(self) -> Iterator[tuple[Span, str]]:
        for piece, result in zip(self.pieces, self.results, strict=True):
            for start, end, kind in result.lost:
                yield piece.origin(start, end), kind

    def behind(self, first: int, last: int) -> list[Span]:
        """One span for the tokens `[first:last]`, or none if they hold nothing of the user's."""
        spans = [s for s in self.origins(first, last) if s[0] < s[1]] if first < last else []
        return [cover(spans)] if spans else []

    def origins(self, first: int, last: int) -> Iterator[Span]:
        """The user's characters behind each of the tokens `[first:last]`."""
        pieces = zip(self.pieces, self.ranges, self.first_tokens, strict=False)
        for piece, ranges, base in pieces:
            for start, end in ranges[max(first - base, 0) : max(last - base, 0)]:
                yield piece.origin(start, end)
