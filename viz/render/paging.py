"""A long trace, cut into pages. The stages and the steps are worked out a page at a time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple, TypeVar

from viz.core.aligned import Span
from viz.core.runs import Run
from viz.core.sequence import EncodedSequence
from viz.core.trace import Trace

T = TypeVar("T")

PAGE_TOKENS = 1_000
PAGE_CHARACTERS = 6_000
_MOST_TOKENS_PER_CHARACTER = 100


class Window(NamedTuple):
    """The part of one text that is on a page."""

    sequence: EncodedSequence
    span: Span
    tokens: Span  # a range of the tokens that the model made


Page = list[Window]


def paginate(trace: Trace) -> list[Page]:
    """Pages that hold every character and every one of the model's tokens exactly once."""
    pages: list[Page] = [[]]
    token_room, character_room = PAGE_TOKENS, PAGE_CHARACTERS
    for sequence in trace.sequences:
        starts = [*accumulate(map(itemgetter(0), sequence.spans), max), len(sequence.text)]
        total = len(sequence.spans)
        start = first = 0
        while True:
            limit = start + character_room
            last = _last_token(sequence, starts, first, token_room, limit)
            end = min(starts[last], limit)
            pages[-1].append(Window(sequence, (start, end), (first, last)))
            if (last, end) == (total, len(sequence.text)):
                token_room = max(token_room - (last - first), 1)
                character_room = max(character_room - (end - start), 1)
                break
            pages.append([])
            token_room, character_room = PAGE_TOKENS, PAGE_CHARACTERS
            start, first = end, last
    return pages


def _last_token(
    sequence: EncodedSequence, starts: list[int], first: int, room: int, limit: int
) -> int:
    """Where a page's tokens end: between words if that is near, and never inside a character."""
    total = len(starts) - 1
    last = min(first + room, bisect_left(starts, limit, first, total))
    if last in (first, total):
        return last
    word_start = sequence.first_tokens[bisect_right(sequence.first_tokens, last) - 1]
    if word_start > (first + last) // 2:
        last = word_start
    character_start = bisect_left(starts, starts[last], first)
    if character_start > first:
        return character_start
    character_end = bisect_right(starts, starts[last], first, total)
    # Unigram gives all the bytes of an unlisted stretch one span, however long it is.
    return min(character_end, last + _MOST_TOKENS_PER_CHARACTER)


def runs_on(pages: list[Page], number: int, runs: list[Run]) -> list[Run]:
    """The parts of some runs that are on a page. Inserted tokens stay beside their neighbour."""
    windows = {window.sequence.index: window for window in pages[number]}
    shown = []
    filled = [run for run in runs if run.sequence is not None and run.ids]
    neighbour = (filled[0].sequence, filled[0].first) if filled else None
    for run in runs:
        if run.sequence is None:
            if _holds(windows, neighbour) if neighbour else number == 0:
                shown.append(run.cut(0, PAGE_TOKENS))
            continue
        if run.ids:
            neighbour = (run.sequence, run.first + len(run.ids) - 1)
        if window := windows.get(run.sequence):
            first, last = (max(index - run.first, 0) for index in window.tokens)
            shown.append(run.cut(first, last))
    return shown


def _holds(windows: dict[int, Window], token: tuple[int | None, int]) -> bool:
    sequence, index = token
    return sequence in windows and index in range(*windows[sequence].tokens)


def spread(
    pages: list[Page], items: Iterable[tuple[int, Span, T]]
) -> dict[tuple[int, int], list[T]]:
    """Deal items out by sequence and span. The key is a page's number and the sequence's index."""
    numbers: dict[int, list[int]] = {}
    starts: dict[int, list[int]] = {}
    for number, page in enumerate(pages):
        for window in page:
            numbers.setdefault(window.sequence.index, []).append(number)
            starts.setdefault(window.sequence.index, []).append(window.span[0])
    dealt: dict[tuple[int, int], list[T]] = defaultdict(list)
    for sequence, (start, end), item in items:
        first = bisect_right(starts[sequence], start) - 1
        last = max(bisect_left(starts[sequence], end), first + 1)
        for number in numbers[sequence][first:last]:
            dealt[number, sequence].append(item)
    return dealt
