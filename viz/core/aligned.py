"""Text that remembers where each of its characters came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from viz.core.limits import current_budget

Span = tuple[int, int]

# Two ranges of the user's text: a character's offsets as Hugging Face's library reports them,
# then its span, which covers all it came from. They differ when NFC makes `é` out of two
# characters (the offsets hold only the first), and for an invented one (the span is empty).
FullSource = tuple[int, int, int, int]
# A character that stands for exactly one of the user's has only that one's index. Most do.
Source = int | FullSource
Sources = tuple[Source, ...]  # not a list, which the garbage collector would keep looking through

# The same for a new character, in terms of the text being edited: the index of the character
# whose offsets it takes (-1 for the start of the piece), then the range it came from.
Origin = tuple[int, int, int]


class Edit(NamedTuple):
    """Replace `[start:end]` with `text`. By default new characters stand in for old by position."""

    start: int
    end: int
    text: str
    origins: Sequence[Origin] | None = None


class Aligned:
    """A piece of the user's text, somewhere along the pipeline. It is never changed in place.

    While nothing has moved, `sources` is None and character `i` came from `start + i`.
    A piece with a `token_id` is an added token, which the later stages leave alone.
    """

    __slots__ = ("sources", "start", "text", "token_id")

    def __init__(
        self,
        text: str,
        start: int = 0,
        sources: Sources | None = None,
        token_id: int | None = None,
    ) -> None:
        self.text = text
        self.start = start
        self.sources = sources
        self.token_id = token_id

    def all_sources(self) -> Sources:
        return unmoved(self.start, len(self.text)) if self.sources is None else self.sources

    def origin(self, start: int, end: int) -> Span:
        """The user's characters behind `[start:end]`. Empty if a stage invented all of it."""
        if self.sources is None:
            return self.start + start, self.start + end
        return _span_of(self.sources[start:end])

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """What to highlight for `[start:end]`. Invented text borrows its neighbour's place."""
        if end is None:
            end = len(self.text)
        first, last = self.origin(start, end)
        if first == last and self.sources:
            return in_full(self.sources[start])[0], in_full(self.sources[end - 1])[1]
        return first, last

    def cut(self, ranges: Iterable[Span]) -> "list[Aligned]":
        """A piece for each range that is not empty."""
        text, start, sources = self.text, self.start, self.sources
        if sources is None:
            return [Aligned(text[a:b], start + a) for a, b in ranges if a < b]
        return [Aligned(text[a:b], offset_of(sources[a]), sources[a:b]) for a, b in ranges if a < b]

    def respell(self, text: str) -> "Aligned":
        """The same piece with each character exchanged for exactly one other."""
        return Aligned(text, self.start, self.sources)

    def prepend(self, prefix: str) -> "Aligned":
        if not self.text:
            return self
        current_budget().grow(len(prefix))
        sources = after_invented(len(prefix), self.all_sources())
        return Aligned(prefix + self.text, self.start, sources)

    def rewrite(self, edits: Iterable[Edit]) -> "Aligned":
        """The piece after some edits, which come in order and do not overlap."""
        budget = current_budget()
        parts: list[str] = []
        moves: list[Edit] = []
        done = 0
        for edit in edits:
            start, end, text, origins = edit
            parts += self.text[done:start], text
            done = end
            if not (len(text) == end - start == 1 and origins is None):
                budget.grow(len(text) - (end - start))
                moves.append(edit)
        if not parts:
            return self
        budget.spend(0, len(parts))
        parts.append(self.text[done:])
        sources = self._realign(moves) if moves else self.sources
        return Aligned("".join(parts), self.start, sources)

    def _realign(self, moves: list[Edit]) -> Sources:
        old = self.all_sources()
        new: list[Source] = []
        done = 0
        for start, end, text, origins in moves:
            new += old[done:start]
            done = end
            if origins is None:
                if end - start == 1:
                    new += [old[start]] * len(text)
                    continue
                origins = [(min(start + i, end - 1), start, end) for i in range(len(text))]
            last_origin, source = None, (0, 0, 0, 0)
            for origin in origins:
                if origin != last_origin:
                    last_origin, (stand_in, first, last) = origin, origin
                    offsets = in_full(old[stand_in])[:2] if stand_in >= 0 else (self.start,) * 2
                    span = _span_of(old[first:last]) if first < last else (offsets[1], offsets[1])
                    source = (*offsets, *span)
                new.append(source)
        return tuple(new) + old[done:]


def unmoved(start: int, length: int) -> Sources:
    """The sources of characters that stand where the user wrote them."""
    return tuple(range(start, start + length))


def in_full(source: Source) -> FullSource:
    return (source, source + 1, source, source + 1) if isinstance(source, int) else source


def offset_of(source: Source) -> int:
    return source if isinstance(source, int) else source[0]


def after_invented(count: int, sources: Sources) -> Sources:
    """The same sources, with those of some invented characters in front."""
    offset_start, offset_end, span_start, _ = in_full(sources[0])
    return ((offset_start, offset_end, span_start, span_start),) * count + sources


def _span_of(sources: Sources) -> Span:
    first, last = sources[0], sources[-1]
    if isinstance(first, int) and isinstance(last, int):  # no edit reaches past these two
        return first, last + 1
    _, _, starts, ends = zip(*map(in_full, sources), strict=True)
    return min(starts), max(ends)


def cover(spans: Sequence[Span]) -> Span:
    """The shortest span that holds all of these."""
    return min(start for start, _ in spans), max(end for _, end in spans)
