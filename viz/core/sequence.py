"""One text on its way from the user to the model's tokens, with what each stage made of it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, starmap

from viz.core.aligned import Aligned, Span, cover
from viz.core.models.base import Encoded, Model
from viz.core.pieces import Pieces
from viz.core.runs import Run, concatenate


class EncodedSequence:
    """`history` holds the pieces after each stage before the model; `pieces` is its last entry."""

    def __init__(
        self, index: int, text: str, history: list[Sequence[Aligned]], model: Model
    ) -> None:
        self.index = index
        self.text = text
        self.history = history
        self._model = model
        self.pieces = Pieces.of(history[-1])
        self.results = _encode(self.pieces, model)
        self.run = Run(
            ids=concatenate([result.ids for result in self.results]),
            tokens=concatenate([result.tokens for result in self.results]),
            offsets=_offsets(self.pieces, self.results),
            type_id=index,
            sequence=index,
        )

    @cached_property
    def first_tokens(self) -> list[int]:
        """The index of each piece's first token, then the number of tokens."""
        return list(accumulate([len(result.ids) for result in self.results], initial=0))

    @cached_property
    def ranges(self) -> list[Sequence[Span]]:
        """For each piece, the characters of it that each of its tokens holds."""
        return list(map(self._model.own_ranges, self.pieces.texts, self.results))

    @cached_property
    def spans(self) -> list[Span]:
        """Each token's span. Most equal the offsets, so only the others are worked out."""
        spans, pieces = self.run.offsets.copy(), self.pieces
        others: Iterable[int] = range(len(pieces))
        if not self._model.byte_fallback:  # bytes may have ranges of their own in any piece
            others = compress(others, pieces.sources)
        for index in others:
            ranges = self._model.own_ranges(pieces.texts[index], self.results[index])
            first, last = self.first_tokens[index : index + 2]
            spans[first:last] = starmap(pieces[index].span, ranges)
        return spans

    def lost_in_model(self) -> Iterator[tuple[Span, str]]:
        for index, result in enumerate(self.results):
            for start, end, kind in result.lost:
                yield self.pieces[index].origin(start, end), kind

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


def _encode(pieces: Pieces, model: Model) -> list[Encoded]:
    """The model's result for each piece. An added token stands for itself."""
    words = model.encode_all(pieces.words())
    results = [
        words[text] if token_id is None else Encoded([token_id], [text], [(0, len(text))])
        for text, token_id in zip(pieces.texts, pieces.token_ids, strict=True)
    ]
    if not model.uses_context:
        return results
    pairs = zip(pieces.texts, pieces.token_ids, strict=True)
    texts = [text if token_id is None else None for text, token_id in pairs]
    return model.in_context(texts, results)


def _offsets(pieces: Pieces, results: list[Encoded]) -> list[Span]:
    """Each token's offsets in the user's text, as the library reports them."""
    offsets = []
    for first, sources, result in zip(pieces.starts, pieces.sources, results, strict=True):
        for start, end in result.ranges:
            if sources is None:
                offsets.append((first + start, first + end))
                continue
            left, right = sources[start], sources[end - 1]
            offsets.append(
                (
                    left if isinstance(left, int) else left[0],
                    right + 1 if isinstance(right, int) else right[1],
                )
            )
    return offsets
