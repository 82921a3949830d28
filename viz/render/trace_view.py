"""A trace as view data, for `trace-view.js` to draw.

A short text comes whole. A long one comes as running text, and the browser asks for the stages and
the steps of one page of it when a token there is clicked.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TypedDict

from viz.analysis.round_trip import Blame, Cause, Difference, RoundTrip, differences, round_trip
from viz.analysis.wording import STAGE_TITLES
from viz.core.pipeline import Pipeline
from viz.core.trace import Loss, Trace
from viz.render.page_words import PageWords, Selection, page_words
from viz.render.paging import paginate, spread
from viz.render.running_text import RunningText, is_long, running_text
from viz.render.segments import Segment, Segments
from viz.render.stage_rows import StageRows, StageView
from viz.render.tokens import TokenView, TokenViews, clip

_EXAMPLES_PER_CAUSE = 6
_LONGEST_EXAMPLE = 24


class TraceSummary(TypedDict):
    """What holds for the whole text."""

    characters: int
    ids: list[int]
    lost: int  # characters
    roundTrip: RoundTrip
    spellingNote: str
    modified: str | None  # says that this is not the tokenizer as its file has it


class CauseView(TypedDict):
    stage: str
    reason: str
    count: int
    examples: list[Segment]


class TracePage(PageWords):
    number: int
    tokens: list[TokenView]
    source: list[Segment]
    stages: list[StageView]
    decoded: list[Segment] | None  # None if it is the same as the source
    differences: int  # between the whole text and what it decodes to
    causes: list[CauseView]


class PageStart(TypedDict):
    sequence: int
    position: int


class TraceData(TypedDict):
    """It has either `page` or `running`."""

    summary: TraceSummary
    page: TracePage | None
    running: RunningText | None
    pageStarts: list[PageStart]


class TraceView:
    """`roles` names the tokenizer's special tokens, such as {"eos": "</s>"}."""

    def __init__(
        self,
        pipeline: Pipeline,
        trace: Trace,
        roles: Mapping[str, str] | None = None,
        modified: str | None = None,
    ) -> None:
        self._pipeline = pipeline
        self._trace = trace
        self._views = TokenViews(pipeline, roles)
        self._modified = modified
        self.pages = paginate(trace)

    @cached_property
    def _stages(self) -> StageRows:
        return StageRows(self._trace, self.pages, self._views)

    @cached_property
    def _losses(self) -> dict[tuple[int, int], list[Loss]]:
        return spread(self.pages, ((loss.sequence, loss.span, loss) for loss in self._trace.losses))

    @cached_property
    def _all_differences(self) -> list[tuple[int, Difference]]:
        return [
            (sequence.index, difference)
            for sequence in self._trace.sequences
            for difference in differences(self._pipeline, self._trace, sequence)
        ]

    @cached_property
    def _differences(self) -> dict[tuple[int, int], list[Difference]]:
        return spread(self.pages, ((at, each.span, each) for at, each in self._all_differences))

    def data(self, word: Selection | None = None, folded: bool = False) -> TraceData:
        """`word` is the one in the player. With `folded`, even a short text is running text."""
        runs_on = folded or is_long(self._trace)
        return {
            "summary": self.summary(),
            "page": None if runs_on else self.page(0, word),
            "running": running_text(self._views, self._trace) if runs_on else None,
            "pageStarts": [
                {"sequence": page[0].sequence.index, "position": page[0].span[0]}
                for page in self.pages
            ],
        }

    def summary(self) -> TraceSummary:
        trace = self._trace
        return {
            "characters": sum(len(sequence.text) for sequence in trace.sequences),
            "ids": trace.ids,
            "lost": trace.lost_characters,
            "roundTrip": round_trip(self._pipeline, trace),
            "spellingNote": self._spelling_note(),
            "modified": self._modified,
        }

    def page(self, number: int, word: Selection | None = "all") -> TracePage:
        """From 0, or else the last. With a `word` or None, it leaves out scripts not needed yet."""
        number = min(number, len(self.pages) - 1)
        page = self.pages[number]
        segments = [
            Segments(window, self._losses[number, window.sequence.index]) for window in page
        ]
        stages = self._stages.on_page(number, segments)
        # The last stage that changed the tokens has the final ones.
        final = next(row for row in reversed(stages) if "tokens" in row)
        tokens, final["tokens"] = final["tokens"], "final"
        assert tokens != "final"
        differs = bool(self._all_differences)
        return {
            "number": number,
            "tokens": tokens,
            "source": [part for window in segments for part in window.source()],
            "stages": stages,
            "decoded": self._decoded(number, segments) if differs else None,
            "differences": len(self._all_differences),
            "causes": self._causes(number) if differs else [],
            **page_words(self._views, page, word),
        }

    def _decoded(self, number: int, segments: list[Segments]) -> list[Segment]:
        return [
            part
            for window, texts in zip(self.pages[number], segments, strict=True)
            for part in texts.decoded(self._differences[number, window.sequence.index])
        ]

    def _causes(self, number: int) -> list[CauseView]:
        """The page's differences by cause, each with a few distinct examples."""
        found: dict[Cause, list[Segment]] = {}
        for sequence, span, _ in self.pages[number]:
            blame = Blame(self._trace, sequence, span, self._losses[number, sequence.index])
            for difference in self._differences[number, sequence.index]:
                example: Segment = {
                    "was": clip(sequence.text[slice(*difference.span)], _LONGEST_EXAMPLE),
                    "text": clip(difference.decoded, _LONGEST_EXAMPLE),
                    "span": difference.span,
                    "sequence": sequence.index,
                }
                for cause in blame.causes(difference):
                    found.setdefault(cause, []).append(example)
        return [
            {
                "stage": STAGE_TITLES[cause.kind],
                "reason": cause.reason,
                "count": len(examples),
                "examples": _distinct(examples)[:_EXAMPLES_PER_CAUSE],
            }
            for cause, examples in found.items()
        ]

    def _spelling_note(self) -> str:
        spelling = self._views.spelling
        notes = {
            "Each byte is written as one printable character: Ġ is a space, Ċ a newline, "
            "and é is two bytes, Ã©.": spelling.byte_level,
            f"{spelling.space_marker} stands for a space.": spelling.space_marker,
            f"{spelling.prefix} marks a piece that continues a word.": spelling.prefix,
            f"{spelling.suffix} marks a piece that ends a word.": spelling.suffix,
            "<0xC3> and the like are single bytes.": spelling.byte_tokens,
        }
        return " ".join(
            ["Tokens as the file spells them.", *(n for n, holds in notes.items() if holds)]
        )


def _distinct(examples: list[Segment]) -> list[Segment]:
    firsts: dict[tuple[str, str], Segment] = {}
    for example in examples:
        firsts.setdefault((example["was"], example["text"]), example)
    return list(firsts.values())
