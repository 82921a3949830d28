"""Each place where a list of ids parts from a trace's, with its cause."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from viz.analysis.ids.alignment import Place, places
from viz.analysis.ids.cuts import Cuts
from viz.analysis.ids.tokens import TokenTexts
from viz.analysis.wording import counted
from viz.core.aligned import Span, cover
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace

Cause = Literal[
    "extra_special",
    "missing_special",
    "split_special",
    "other_text",
    "truncated",
    "padding",
    "longest_match",
    "unmerged",
    "other_cuts",
]


@dataclass(frozen=True)
class Difference:
    """At `span` in the text, the tokenizer gives the ids `expected`, and the list has `got`."""

    span: Span  # empty where `expected` holds none of the text
    expected: list[int]
    got: list[int]
    cause: Cause
    message: str
    # For the pages:
    place: Place = field(repr=False)
    sequence: int = field(repr=False)
    step: int | None = field(repr=False)  # the first of its word's steps that was missed


def differences_of(
    pipeline: Pipeline, roles: Mapping[str, str], trace: Trace, ids: Sequence[int]
) -> Iterator[Difference]:
    if trace.ids != list(ids):
        comparison = _Comparison(TokenTexts(pipeline, roles), trace, list(ids))
        yield from comparison.differences()


class _Comparison:
    def __init__(self, texts: TokenTexts, trace: Trace, theirs: list[int]) -> None:
        self._texts, self._trace, self._ours, self._theirs = texts, trace, trace.ids, theirs
        self._cuts = Cuts(texts)
        self._run_starts = [*accumulate((len(run.ids) for run in trace.runs), initial=0)]
        of_text = [at for at, token_id in enumerate(self._ours) if token_id not in texts.special]
        self._text = range(of_text[0], of_text[-1] + 1) if of_text else range(0)

    def differences(self) -> Iterator[Difference]:
        for place in places(self._ours, self._theirs, self._texts):
            expected = self._ours[place.ours.start : place.ours.stop]
            got = self._theirs[place.theirs.start : place.theirs.stop]
            step = None
            if place.kind == "same_text":
                cause, message, step = self._same_text(place, expected, got)
            else:
                cause, message = self._other(place, expected, got)
            sequence, span = self._span(place.ours)
            yield Difference(span, expected, got, cause, message, place, sequence, step)

    def _same_text(
        self, place: Place, expected: list[int], got: list[int]
    ) -> tuple[Cause, str, int | None]:
        added = [each for each in expected if each in self._texts.added and each not in got]
        if added:
            kind = "special" if added[0] in self._texts.special else "added"
            message = (
                f"The {kind} token {self._texts.quoted(added[:1])} was encoded as ordinary text. "
                "It has to be found before the text is cut into words."
            )
            return "split_special", message, None
        first, last = self._source(place.ours[0]), self._source(place.ours[-1])
        if first is None or last is None or first[0] != last[0]:
            return "other_cuts", f"{self._texts.quoted(got)} is cut into other tokens.", None
        sequence = self._trace.sequences[first[0]]
        return self._cuts.explain(sequence, range(first[1], last[1] + 1), got)

    def _other(self, place: Place, expected: list[int], got: list[int]) -> tuple[Cause, str]:
        texts = self._texts
        if place.kind == "padding":
            side = "left" if place.ours.start == place.theirs.start == 0 else "right"
            padding = got or expected
            amount = f"{len(padding):,} × {texts.quoted(padding[:1])} on the {side}"
            return (
                "padding",
                f"These ids {'are padded with' if got else 'lack the padding,'} {amount}.",
            )
        if not expected and texts.special.issuperset(got):
            return "extra_special", self._extra(place, got)
        if not got and texts.special.issuperset(expected):
            return "missing_special", f"These ids lack the special token {texts.quoted(expected)}."
        if not got and place.ours.stop >= self._text.stop:
            amount = counted(len(expected), "token")
            return "truncated", f"These ids stop {amount} early, before {texts.quoted(expected)}."
        if not got and place.ours.start <= self._text.start:
            amount = counted(len(expected), "token")
            return "truncated", f"These ids start {amount} late, after {texts.quoted(expected)}."
        return "other_text", self._other_text(expected, got)

    def _extra(self, place: Place, got: list[int]) -> str:
        token, start = self._texts.quoted(got), place.theirs.start
        if start == 1 and self._theirs[0] == got[0]:
            return (
                f"These ids have {token} twice at the start. That happens when a text that "
                "already starts with it is encoded with special tokens added."
            )
        return f"These ids have the special token {token} here, and the text gives none."

    def _other_text(self, expected: list[int], got: list[int]) -> str:
        texts = self._texts
        if unlisted := [each for each in got if texts.token(each) is None]:
            return f"The id {unlisted[0]} is not in this vocabulary: it may be another tokenizer's."
        if not expected:
            return f"These ids have {texts.quoted(got)} here, which is not in the text."
        if not got:
            return f"These ids lack {texts.quoted(expected)}."
        ours, theirs = ("".join(texts.text_of(ids).split()) for ids in (expected, got))
        spacing = " Only the whitespace differs." if ours == theirs else ""
        return f"These ids spell {texts.quoted(got)} in place of {texts.quoted(expected)}.{spacing}"

    def _source(self, index: int) -> tuple[int, int] | None:
        """The sequence that one of our tokens is from, and its index there. None if inserted."""
        at = bisect_right(self._run_starts, index) - 1
        run = self._trace.runs[at]
        if run.sequence is None:
            return None
        return run.sequence, run.first + index - self._run_starts[at]

    def _span(self, ours: range) -> tuple[int, Span]:
        """The text behind some of our tokens, or else the point after the last token before."""
        sequences = self._trace.sequences
        if sources := [source for source in map(self._source, ours) if source]:
            sequence = sources[0][0]
            return sequence, cover([sequences[s].spans[at] for s, at in sources if s == sequence])
        earlier = filter(None, map(self._source, reversed(range(ours.start))))
        if last := next(earlier, None):
            end = sequences[last[0]].spans[last[1]][1]
            return last[0], (end, end)
        return 0, (0, 0)
