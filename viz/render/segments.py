"""Running text as view data: short segments, each tied to its span, for `segments.js` to draw."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NotRequired, TypedDict

from viz.analysis.changes import TextStage
from viz.analysis.round_trip import Difference
from viz.core.aligned import Span, cover
from viz.core.trace import Loss
from viz.render.paging import PAGE_CHARACTERS, Window
from viz.render.tokens import clip, label


class Segment(TypedDict):
    text: str
    span: Span
    sequence: int
    was: NotRequired[str]  # the text before a stage changed it
    lost: NotRequired[str]  # the kind of loss


class Segments:
    """The texts of one window. They are cut at the tokens' edges, so each part lights alone."""

    def __init__(self, window: Window, losses: Iterable[Loss]) -> None:
        self._window = window
        start, end = window.span
        self._lost = {
            position: loss.kind
            for loss in losses
            for position in range(max(start, loss.span[0]), min(end, loss.span[1]))
        }
        edges = {edge for span in window.sequence.spans[slice(*window.tokens)] for edge in span}
        edges |= {
            edge
            for position, kind in self._lost.items()
            for edge, beside in [(position, position - 1), (position + 1, position + 1)]
            if self._lost.get(beside) != kind
        }
        self._edges = sorted(edges)

    def _segment(self, span: Span, text: str, was: str | None = None) -> Segment:
        segment: Segment = {"text": text, "span": span, "sequence": self._window.sequence.index}
        if was is not None:
            segment["was"] = was
        return segment

    def _verbatim(self, start: int, end: int) -> list[Segment]:
        inner = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
        text = self._window.sequence.text
        return [
            self._segment((a, b), text[a:b]) for a, b in pairwise([start, *inner, end]) if a < b
        ]

    def source(self) -> list[Segment]:
        """The user's text, with what was lost marked."""
        segments = self._verbatim(*self._window.span)
        for segment in segments:
            if kind := self._lost.get(segment["span"][0]):
                segment["lost"] = kind
        return segments

    def normalized(self, stage: TextStage) -> list[Segment]:
        """The text after a normalizer. A segment that it changed has the old text as `was`."""
        edges = set(self._edges)
        groups: list[tuple[Span, str, str, bool]] = []
        for span, old, new in stage.changes(self._window.sequence, self._window.span):
            changed = old != new
            if groups:
                last_span, last_old, last_new, last_changed = groups[-1]
                inside = span[0] < last_span[1]
                if last_changed == changed and (inside or span[0] not in edges):
                    groups[-1] = (cover([last_span, span]), last_old + old, last_new + new, changed)
                    continue
            groups.append((span, old, new, changed))
        respells = stage.spelling != stage.spelling_before  # which is then the change to show
        return [
            self._segment(
                span,
                new if respells else label(stage.spelling.bytes_of(new), PAGE_CHARACTERS),
                was=label(stage.spelling_before.bytes_of(old)) if changed else None,
            )
            for span, old, new, changed in groups
        ]

    def decoded(self, differences: Iterable[Difference]) -> list[Segment]:
        """The decoded text, given the differences that reach into this window."""
        first, last = self._window.span
        segments = []
        done = first
        for (start, end), decoded in differences:
            span = (max(start, first), min(end, last))
            segments += self._verbatim(done, span[0])
            was = self._window.sequence.text[slice(*span)]
            segments.append(
                self._segment(span, clip(decoded) if start >= first else "", was=clip(was))
            )
            done = span[1]
        return segments + self._verbatim(done, last)
