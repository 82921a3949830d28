"""What a stage before the model did to each of the user's characters."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from viz.analysis.spelling import Spelling
from viz.core.aligned import Aligned, Span, in_full, offset_of
from viz.core.component import Component
from viz.core.sequence import EncodedSequence
from viz.core.trace import Trace


class Change(NamedTuple):
    """The text that stands for `span`, before and after a stage. The two may be the same."""

    span: Span
    old: str
    new: str


class TextStage(NamedTuple):
    """A stage before the model, with the way that text is spelled on either side of it."""

    component: Component
    at: int  # in a sequence's history
    spelling_before: Spelling
    spelling: Spelling

    def before(self, sequence: EncodedSequence) -> Sequence[Aligned]:
        if self.component.kind == "added_tokens" or not self.at:  # its text is the same
            return sequence.history[self.at]
        return sequence.history[self.at - 1]

    def after(self, sequence: EncodedSequence) -> Sequence[Aligned]:
        return sequence.history[self.at]

    def changes(self, sequence: EncodedSequence, window: Span) -> list[Change]:
        """A change for each character in the window, and for each stretch of invented text."""
        old = _by_source(self.before(sequence), window)
        new = _by_source(self.after(sequence), window)
        changes = []
        for key in sorted(old.keys() | new.keys()):
            (old_end, old_text), (new_end, new_text) = old.get(key, (0, "")), new.get(key, (0, ""))
            changes.append(Change((key[0], max(old_end, new_end)), old_text, new_text))
        return changes

    def alters(self, change: Change) -> bool:
        """Whether the text itself differs, and not just its spelling."""
        return change.old != change.new and (
            self.spelling_before.bytes_of(change.old) != self.spelling.bytes_of(change.new)
        )


def text_stages(trace: Trace) -> Iterator[TextStage]:
    spelling = Spelling()
    for component, at in trace.text_stages:
        before, spelling = spelling, spelling.after(component)
        yield TextStage(component, at, before, spelling)


def pieces_within(pieces: Sequence[Aligned], window: Span) -> Iterator[tuple[int, Span]]:
    """The index of each piece that reaches into the window, with the range of it that does."""
    start, end = window
    first = max(bisect_left(pieces, start, key=lambda piece: piece.start) - 1, 0)
    for index in range(first, len(pieces)):
        piece = pieces[index]
        if piece.start > end:
            break
        if piece.sources is None:
            low, high = max(start - piece.start, 0), min(end - piece.start, len(piece.text))
        else:
            low, high = (bisect_left(piece.sources, at, key=offset_of) for at in window)
        if low < high:
            yield index, (low, high)


def _by_source(pieces: Sequence[Aligned], window: Span) -> dict[tuple[int, bool], tuple[int, str]]:
    """By the start of a span and whether its text is real: the span's end, and the text."""
    found: dict[tuple[int, bool], tuple[int, str]] = {}
    for index, (low, high) in pieces_within(pieces, window):
        [part] = pieces[index].cut([(low, high)])
        for character, source in zip(part.text, part.all_sources(), strict=True):
            _, _, start, end = in_full(source)
            key = (start, start < end)
            known_end, known = found.get(key, (0, ""))
            found[key] = (max(end, known_end), known + character)
    return found
