"""Lining up two lists of ids, by the text that they stand for. Time grows with their length."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from viz.analysis.ids.tokens import TokenTexts


class Place(NamedTuple):
    """Where the lists part: at these indexes of ours, and at those of theirs."""

    ours: range
    theirs: range
    kind: Literal["padding", "same_text", "other"] = "other"


def places(ours: Sequence[int], theirs: Sequence[int], texts: TokenTexts) -> Iterator[Place]:
    our_body, their_body = _unpadded(ours, theirs, texts), _unpadded(theirs, ours, texts)
    if our_body.start or their_body.start:
        yield Place(range(our_body.start), range(their_body.start), "padding")
    aligner = _Aligner(ours[: our_body.stop], theirs[: their_body.stop], texts)
    yield from aligner.places(our_body.start, their_body.start)
    our_tail, their_tail = range(our_body.stop, len(ours)), range(their_body.stop, len(theirs))
    if our_tail or their_tail:
        yield Place(our_tail, their_tail, "padding")


def _unpadded(ids: Sequence[int], other: Sequence[int], texts: TokenTexts) -> range:
    """The indexes of `ids`, less the padding at either end that `other` does not have too."""
    start = _padding_length(ids, other, texts)
    end = _padding_length(ids[start:][::-1], other[::-1], texts)
    return range(start, len(ids) - end)


def _padding_length(ids: Sequence[int], other: Sequence[int], texts: TokenTexts) -> int:
    if not ids or ids[0] not in texts.special | texts.padding:
        return 0
    length = _run_length(ids, ids[0]) - _run_length(other, ids[0])
    # Many models pad with their end token, and one more of those is no sign of padding.
    only_pads = ids[0] in texts.padding - texts.ends
    may_pad = ids[0] in texts.padding | texts.ends or not texts.padding | texts.ends
    return length if length > 0 and (only_pads or (may_pad and length > 1)) else 0


def _run_length(ids: Sequence[int], token_id: int) -> int:
    return next((at for at, each in enumerate(ids) if each != token_id), len(ids))


class _Aligner:
    """`i` is always an index in our list, and `j` one in theirs."""

    def __init__(self, ours: Sequence[int], theirs: Sequence[int], texts: TokenTexts) -> None:
        self._ours, self._theirs, self._texts = ours, theirs, texts

    def places(self, i: int, j: int) -> Iterator[Place]:
        ours, theirs = self._ours, self._theirs
        while i < len(ours) or j < len(theirs):
            if i < len(ours) and j < len(theirs) and ours[i] == theirs[j]:
                i, j = i + 1, j + 1
                continue
            place = self._same_text(i, j) or self._special_tokens(i, j) or self._other_text(i, j)
            yield place
            i, j = place.ours.stop, place.theirs.stop

    def _same_text(self, i: int, j: int) -> Place | None:
        """Tokens that spell the same text, cut in other places."""
        if place := self._spelling_alike(i, j, self._texts.bytes_of):
            return place

        # An added token that was taken for ordinary text has also been normalized, and cut apart.
        def loosely(token_id: int) -> bytes:
            return self._texts.bytes_of(token_id).replace(b" ", b"").lower()

        place = self._spelling_alike(i, j, loosely)
        has_added = place and any(self._ours[at] in self._texts.added for at in place.ours)
        return place if place and has_added and len(place.theirs) > len(place.ours) else None

    def _spelling_alike(self, i: int, j: int, spell: Callable[[int], bytes]) -> Place | None:
        """Take a token from whichever list is behind, until both have reached the same point."""
        end_i, end_j = i, j
        our_rest = their_rest = b""
        while end_i == i or end_j == j or our_rest or their_rest:
            if not our_rest and (their_rest or end_i == i):
                if end_i == len(self._ours):
                    return None
                our_rest, end_i = spell(self._ours[end_i]), end_i + 1
            else:
                if end_j == len(self._theirs):
                    return None
                their_rest, end_j = spell(self._theirs[end_j]), end_j + 1
            shared = min(len(our_rest), len(their_rest))
            if our_rest[:shared] != their_rest[:shared]:
                return None
            our_rest, their_rest = our_rest[shared:], their_rest[shared:]
        return Place(range(i, end_i), range(j, end_j), "same_text")

    def _special_tokens(self, i: int, j: int) -> Place | None:
        """Special tokens that only one list has, if the lists go on alike after them."""
        special = self._texts.special
        for end_j in range(j + 1, len(self._theirs) + 1):
            if self._theirs[end_j - 1] not in special:
                break
            if self._go_on_alike(i, end_j):
                return Place(range(i, i), range(j, end_j))
        for end_i in range(i + 1, len(self._ours) + 1):
            if self._ours[end_i - 1] not in special:
                break
            if self._go_on_alike(end_i, j):
                return Place(range(i, end_i), range(j, j))
        return None

    def _go_on_alike(self, i: int, j: int) -> bool:
        return self._ours[i : i + 1] == self._theirs[j : j + 1] or bool(self._same_text(i, j))

    def _other_text(self, i: int, j: int) -> Place:
        """Up to the nearest two ids in a row that both lists have, or else to their ends."""
        ours, theirs = self._ours, self._theirs
        end_i, end_j = len(ours), len(theirs)
        for at in range(j, len(theirs) - 1):
            if i + at >= end_i + end_j:
                break
            starts = self._our_pairs.get((theirs[at], theirs[at + 1]), [])
            index = bisect_left(starts, i)
            if index < len(starts) and starts[index] + at < end_i + end_j:
                end_i, end_j = starts[index], at
        while end_i > i and end_j > j and ours[end_i - 1] == theirs[end_j - 1]:
            end_i, end_j = end_i - 1, end_j - 1
        return Place(range(i, end_i), range(j, end_j))

    @cached_property
    def _our_pairs(self) -> dict[tuple[int, int], list[int]]:
        starts = defaultdict(list)
        for at, pair in enumerate(pairwise(self._ours)):
            starts[pair].append(at)
        return starts
