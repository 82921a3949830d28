"""Where several tokenizers cut one text differently."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from viz.core.trace import Trace

_NOT_SPACE = re.compile(r"\S")
_LONGEST_SPACE = 60  # characters; a cut in a longer run of whitespace is a place of its own


class Stretch(NamedTuple):
    """Some of the text, with the model's tokens for it. A character's bytes share one stretch."""

    start: int
    end: int
    first_token: int
    tokens: int
    dropped: bool  # some of it became no token at all


def stretches(trace: Trace) -> list[Stretch]:
    """In the order of the text. They never overlap, and hold each of the model's tokens once."""
    places = [(span, False) for span in trace.sequences[0].spans]
    places += [(loss.span, True) for loss in trace.losses if loss.kind == "dropped"]
    found: list[Stretch] = []
    done = 0
    for (start, end), dropped in sorted(places, key=lambda place: place[0][0]):
        if found and (start < found[-1].end or start >= end):
            last = found[-1]
            found[-1] = last._replace(
                end=max(last.end, end),
                tokens=last.tokens + (not dropped),
                dropped=last.dropped or dropped,
            )
        else:
            found.append(Stretch(start, end, done, int(not dropped), dropped))
        done += not dropped
    return found


class Cuts:
    """Compares the rows' cuts. A cut before a space and a cut after it are the same cut."""

    def __init__(self, text: str, rows: Sequence[Sequence[Stretch]]) -> None:
        self._rows = rows
        self._edges = [{s.start for s in row} | {s.end for s in row} for row in rows]
        self._past_spaces = {at: _past_spaces(text, at) for at in set().union(*self._edges)}

    def disputed(self) -> list[int]:
        """The places at which some row starts a stretch, and some other row makes no cut."""
        past = self._past_spaces
        cuts = [{past[edge] for edge in edges} for edges in self._edges]
        shared = set.intersection(*cuts) if cuts else set()
        starts = {stretch.start for row in self._rows for stretch in row}
        return sorted(start for start in starts if start > 0 and past[start] not in shared)

    def disagreements(self) -> Iterator[int]:
        """A character in each part of the text that the rows do not all make the same tokens of.

        A part runs from one place at which every row starts a token to the next.
        """
        counts = [dict(map(self._place_and_tokens, row)) for row in self._rows]
        is_reported = False
        for place in sorted(set().union(*counts)):
            found = {count.get(place) for count in counts}
            if None not in found:
                is_reported = False
            if len(found) > 1 and not is_reported:
                is_reported = True
                yield place

    def _place_and_tokens(self, stretch: Stretch) -> tuple[int, int]:
        """A stretch goes by its first character that is not a space, if it has one."""
        place = self._past_spaces[stretch.start]
        return place if place < stretch.end else stretch.start, stretch.tokens


def _past_spaces(text: str, at: int) -> int:
    found = _NOT_SPACE.search(text, at, at + _LONGEST_SPACE)
    return found.start() if found else at
