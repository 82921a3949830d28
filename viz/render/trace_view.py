"""A trace as view data, a page at a time, for `trace-view.js` to draw."""

from collections.abc import Mapping
from typing import TypedDict

from viz.analysis.round_trip import Blame, Cause, differences, only_hides_special_tokens
from viz.analysis.wording import STAGE_TITLES
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.page_words import PageWords, Selection, page_words
from viz.render.paging import paginate, spread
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
    differences: int  # between the text and what it decodes to
    onlyHidden: bool  # those are all special tokens, which decoding hides
    pages: int
    spellingNote: str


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
    causes: list[CauseView]


class TraceView:
    """`roles` names the tokenizer's special tokens, such as {"eos": "</s>"}."""

    def __init__(
        self, pipeline: Pipeline, trace: Trace, roles: Mapping[str, str] | None = None
    ) -> None:
        self._trace = trace
        self._views = TokenViews(pipeline, roles)
        self.pages = paginate(trace)
        self._stages = StageRows(trace, self.pages, self._views)
        self._losses = spread(
            self.pages, ((loss.sequence, loss.span, loss) for loss in trace.losses)
        )
        found = [
            (sequence.index, difference.span, difference)
            for sequence in trace.sequences
            for difference in differences(pipeline, trace, sequence)
        ]
        self._difference_count = len(found)
        self._only_hidden = bool(found) and all(
            only_hides_special_tokens(trace, trace.sequences[sequence], difference)
            for sequence, _, difference in found
        )
        self._differences = spread(self.pages, found)

    def summary(self) -> TraceSummary:
        trace = self._trace
        return {
            "characters": sum(len(sequence.text) for sequence in trace.sequences),
            "ids": trace.ids,
            "lost": trace.lost_characters,
            "differences": self._difference_count,
            "onlyHidden": self._only_hidden,
            "pages": len(self.pages),
            "spellingNote": self._spelling_note(),
        }

    def page(self, number: int, word: Selection | None = "all") -> TracePage:
        """With a `word` or None, a long page leaves out the scripts that are not needed yet."""
        page = self.pages[number]
        segments = [
            Segments(window, self._losses[number, window.sequence.index]) for window in page
        ]
        stages = self._stages.on_page(number, segments)
        # The last stage that changed the tokens has the final ones.
        final = next(row for row in reversed(stages) if "tokens" in row)
        tokens, final["tokens"] = final["tokens"], "final"
        assert tokens != "final"
        differs = self._difference_count > 0
        return {
            "number": number,
            "tokens": tokens,
            "source": [part for window in segments for part in window.source()],
            "stages": stages,
            "decoded": self._decoded(number, segments) if differs else None,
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
