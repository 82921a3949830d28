"""The pieces of a text once it is cut into words."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, repeat
from operator import is_
from typing import overload

from viz.core.aligned import Aligned, Sources, Span, after_invented, offset_of, unmoved
from viz.core.limits import current_budget

# What a text is cut into: the parts, and where in the text each starts.
Parts = tuple[list[str], list[int]]


@dataclass(slots=True)
class Pieces(Sequence[Aligned]):
    """A sequence of `Aligned`, kept as one list for each of that class's fields.

    A long text has tens of thousands of words, and an object for each costs a fifth of a trace.
    So a piece becomes an object only when it is looked at. The methods that change pieces return
    new ones, ask about each distinct text once, and leave added tokens alone.
    """

    texts: list[str]
    starts: list[int]
    sources: list[Sources | None]
    token_ids: list[int | None]

    @classmethod
    def of(cls, pieces: Sequence[Aligned]) -> "Pieces":
        if isinstance(pieces, Pieces):
            return pieces
        return cls(
            [piece.text for piece in pieces],
            [piece.start for piece in pieces],
            [piece.sources for piece in pieces],
            [piece.token_id for piece in pieces],
        )

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Aligned]:
        return map(Aligned, self.texts, self.starts, self.sources, self.token_ids)

    @overload
    def __getitem__(self, at: int) -> Aligned: ...

    @overload
    def __getitem__(self, at: slice) -> "Pieces": ...

    def __getitem__(self, at: int | slice) -> "Aligned | Pieces":
        if isinstance(at, slice):
            return Pieces(self.texts[at], self.starts[at], self.sources[at], self.token_ids[at])
        return Aligned(self.texts[at], self.starts[at], self.sources[at], self.token_ids[at])

    def added(self) -> list[int]:
        """The index of each added token."""
        if self.token_ids.count(None) == len(self.token_ids):
            return []
        return [index for index, token_id in enumerate(self.token_ids) if token_id is not None]

    def words(self) -> Collection[str]:
        """The distinct texts that are not added tokens."""
        if self.token_ids.count(None) == len(self.token_ids):
            return dict.fromkeys(self.texts)
        is_word = map(is_, self.token_ids, repeat(None))
        return dict.fromkeys(compress(self.texts, is_word))

    def where(self, test: Callable[[str], object]) -> list[int]:
        """The index of each piece whose text passes the test."""
        passing = set(filter(test, self.words()))
        if not passing:
            return []
        found = compress(range(len(self)), map(passing.__contains__, self.texts))
        return [index for index in found if self.token_ids[index] is None]

    def respell(self, spelled: Mapping[str, str]) -> "Pieces":
        """`spelled` has some of the texts, with each character exchanged for exactly one other."""
        texts = list(map(spelled.get, self.texts, self.texts))
        for index in self.added():
            texts[index] = self.texts[index]
        return Pieces(texts, self.starts, self.sources, self.token_ids)

    def prepend(self, prefix: str, indices: list[int]) -> "Pieces":
        current_budget().grow(len(prefix) * len(indices))
        texts, sources, count = self.texts.copy(), self.sources.copy(), len(prefix)
        longer = {word: prefix + word for word in self.words()} if indices else {}
        for index in indices:
            text = texts[index]
            old = sources[index] or unmoved(self.starts[index], len(text))
            sources[index] = after_invented(count, old)
            texts[index] = longer[text]  # one string for all its repeats, which is hashed once
        return Pieces(texts, self.starts, sources, self.token_ids)

    def rewrite(self, change: Callable[[Aligned], Aligned], indices: list[int]) -> "Pieces":
        """`change` gives a piece another text, and keeps its start."""
        texts, sources = self.texts.copy(), self.sources.copy()
        for index in indices:
            piece = change(self[index])
            texts[index], sources[index] = piece.text, piece.sources
        return Pieces(texts, self.starts, sources, self.token_ids)

    def cut(self, ranges_of: Callable[[str], list[Span]]) -> "Pieces":
        """Each text falls into its ranges. An empty range gives no piece."""
        cuts: dict[str, Parts] = {}
        for text in self.words():
            if (ranges := ranges_of(text)) != [(0, len(text))]:
                parts = [text[start:end] for start, end in ranges if start < end]
                cuts[text] = parts, [start for start, end in ranges if start < end]
        return self._in_parts(cuts)

    def divide(self, parts_of: Callable[[str], list[str]]) -> "Pieces":
        """A quicker `cut`, for parts that leave no gaps."""
        cuts: dict[str, Parts] = {}
        for text in self.words():
            if len(parts := parts_of(text)) > 1:
                cuts[text] = parts, list(accumulate(map(len, parts[:-1]), initial=0))
        return self._in_parts(cuts)

    def _in_parts(self, cuts: dict[str, Parts]) -> "Pieces":
        if not cuts:
            return self
        result = Pieces([], [], [], [])
        done = 0
        for index in self.where(cuts.__contains__):
            if done < index:  # after an earlier cut there are many pieces, and most stay whole
                result._extend(self[done:index])
            result._extend(_parts_of(self[index], *cuts[self.texts[index]]))
            done = index + 1
        result._extend(self[done:])
        return result

    def _extend(self, other: "Pieces") -> None:
        self.texts.extend(other.texts)
        self.starts.extend(other.starts)
        self.sources.extend(other.sources)
        self.token_ids.extend(other.token_ids)


def _parts_of(piece: Aligned, texts: list[str], starts: list[int]) -> Pieces:
    first, sources, count = piece.start, piece.sources, len(texts)
    if sources is None:
        starts = [first + start for start in starts] if first else starts
        return Pieces(texts, starts, [None] * count, [None] * count)
    return Pieces(
        texts,
        list(map(offset_of, map(sources.__getitem__, starts))),
        [sources[start : start + len(text)] for text, start in zip(texts, starts, strict=True)],
        [None] * count,
    )
