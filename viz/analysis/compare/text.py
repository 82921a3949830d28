"""Where several tokenizers cut a text differently, and where they part ways on one word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from viz.analysis.spelling import Spelling, spelling_of
from viz.core.aligned import Aligned, Span, cover
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace

STAGES = ("added_tokens", "normalizer", "pre_tokenizer", "model")
LONGEST_FOCUS = 60  # characters; a text without spaces would be one word

_ELLIPSIS = "…".encode()
_NOT_SPACE = re.compile(r"\S")
_SPACED_WORD = re.compile(r" ?\S+|\s+?(?= \S)|\s+")


# What one tokenizer has made of the word by the end of one kind of stage: the bytes that each piece
# stands for, however the file spells them. The unknown token is None.
Outcome = tuple[bytes | None, ...]


@dataclass(frozen=True)
class Parting:
    span: Span
    outcomes: dict[str, list[Outcome]]  # by kind of stage, then one for each tokenizer

    def agreement(self, stage: str) -> list[int]:
        """For each tokenizer a number, from 0, that it shares with those that did the same."""
        seen: dict[Outcome, int] = {}
        return [seen.setdefault(outcome, len(seen)) for outcome in self.outcomes[stage]]

    @property
    def first(self) -> str | None:
        """The first kind of stage after which any two differ."""
        return next((stage for stage in STAGES if any(self.agreement(stage))), None)


def disputed_cuts(text: str, rows: Sequence[Sequence[Span]]) -> list[list[bool]]:
    """For each span of each row, whether it starts at a boundary that some other row lacks.

    A cut before a space and a cut after it are the same boundary.
    """

    def boundary(at: int) -> int:
        return found.start() if (found := _NOT_SPACE.search(text, at, at + LONGEST_FOCUS)) else at

    cuts = [{boundary(edge) for span in spans for edge in span} for spans in rows]
    shared = set.intersection(*cuts)
    return [[start > 0 and boundary(start) not in shared for start, _ in spans] for spans in rows]


def find_parting(pipelines: Sequence[Pipeline], traces: Sequence[Trace], at: int) -> Parting:
    """Compare the traces of one text on the word that holds its character `at`."""
    span = _focus(traces, at)
    each = [_outcomes(*pair, span) for pair in zip(pipelines, traces, strict=True)]
    return Parting(span, {stage: [found[stage] for found in each] for stage in STAGES})


def _focus(traces: Sequence[Trace], at: int) -> Span:
    """As far as any tokenizer's word reaches from `at`, but not past the spaces around it."""
    text = traces[0].sequences[0].text
    spaced = next(word.span() for word in _SPACED_WORD.finditer(text) if at < word.end())
    words = [
        span
        for trace in traces
        for piece in trace.sequences[0].pieces
        if (span := piece.span())[0] <= at < span[1]
    ]
    start, end = cover([*words, (at, at + 1)])
    start = max(start, spaced[0], at - LONGEST_FOCUS // 2)
    return start, min(end, spaced[1], start + LONGEST_FOCUS)


def _outcomes(pipeline: Pipeline, trace: Trace, span: Span) -> dict[str, Outcome]:
    sequence = trace.sequences[0]
    spelling = Spelling()
    normalized: Sequence[Aligned] = [Aligned(sequence.text)]
    for stage, index in trace.text_stages:
        if stage.kind != "pre_tokenizer":
            normalized, spelling = sequence.history[index], spelling.after(stage)
    text = "".join(_within(piece, span) for piece in normalized)

    handed = [piece for piece in sequence.pieces if overlap(piece.span(), span)]
    added = [piece for piece in handed if piece.token_id is not None]
    before_model = spelling
    for stage in pipeline.pre_tokenizers:
        before_model = before_model.after(stage)
    # A word that runs on past the focus is cut short, and an ellipsis marks each cut.
    words = tuple(
        _ELLIPSIS * (piece.span()[0] < span[0])
        + (before_model if piece.token_id is None else Spelling()).bytes_of(_within(piece, span))
        + _ELLIPSIS * (piece.span()[1] > span[1])
        for piece in handed
    )

    # Who keeps the space is settled before the model, so here only the cuts count.
    final = spelling_of(pipeline)
    unknown = pipeline.model.vocab.get(pipeline.model.unk_token or "")
    tokens = tuple(
        None if sequence.run.ids[i] == unknown else final.bytes_of(sequence.run.tokens[i]).strip()
        for i in tokens_within(trace, span)
    )
    return {
        "added_tokens": tuple(piece.text.encode() for piece in added),
        "normalizer": (spelling.bytes_of(text),) if text else (),
        "pre_tokenizer": words,
        "model": tokens,
    }


def tokens_within(trace: Trace, span: Span) -> range:
    """The indices of the model's tokens that came from any part of the span."""
    found = [i for i, place in enumerate(trace.sequences[0].spans) if overlap(place, span)]
    return range(found[0], found[-1] + 1) if found else range(0)


def _within(piece: Aligned, span: Span) -> str:
    """The part of a piece that came from the span."""
    if not overlap(piece.span(), span):
        return ""
    return "".join(
        character
        for index, character in enumerate(piece.text)
        if overlap(piece.span(index, index + 1), span)
    )


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
