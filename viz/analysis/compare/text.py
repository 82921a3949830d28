"""The stage at which several tokenizers part ways on one word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from viz.analysis.spelling import Spelling, spelling_of
from viz.core.aligned import Aligned, Span, cover
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace

STAGES = ("added_tokens", "normalizer", "pre_tokenizer", "model")
LONGEST_FOCUS = 60  # characters; a text without spaces would be one word

_ELLIPSIS = "…".encode()
_REORDERED = 32  # how far a normalizer may move a mark from its place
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


def find_parting(pipelines: Sequence[Pipeline], traces: Sequence[Trace], at: int) -> Parting:
    """Compare the traces of one text on the word that holds its character `at`."""
    span = _focus(traces, at)
    each = [_outcomes(*pair, span) for pair in zip(pipelines, traces, strict=True)]
    return Parting(span, {stage: [found[stage] for found in each] for stage in STAGES})


def _focus(traces: Sequence[Trace], at: int) -> Span:
    """As far as any tokenizer's word reaches from `at`, but not past the spaces around it."""
    text = traces[0].sequences[0].text
    nearby = _SPACED_WORD.finditer(text, max(0, at - LONGEST_FOCUS))
    spaced = next(word.span() for word in nearby if at < word.end())
    words = [
        piece.span()
        for trace in traces
        for piece in _pieces_at(trace.sequences[0].pieces, (at, at + 1))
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
    text = "".join(_within(piece, span) for piece in _pieces_at(normalized, span))

    handed = _pieces_at(sequence.pieces, span)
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
    spans = trace.sequences[0].spans
    found = _overlapping(len(spans), spans.__getitem__, span)
    return range(found[0], found[-1] + 1) if found else range(0)


def pieces_within(pieces: Sequence[Aligned], span: Span) -> list[int]:
    """The indices of the pieces that came from any part of the span."""
    return _overlapping(len(pieces), lambda index: pieces[index].span(), span)


def characters_within(piece: Aligned, span: Span) -> list[int]:
    """The same for the characters of one piece."""
    return _overlapping(len(piece.text), lambda index: piece.span(index, index + 1), span)


def _pieces_at(pieces: Sequence[Aligned], span: Span) -> list[Aligned]:
    return [pieces[index] for index in pieces_within(pieces, span)]


def _within(piece: Aligned, span: Span) -> str:
    """The part of a piece that came from the span."""
    return "".join(piece.text[index] for index in characters_within(piece, span))


def _overlapping(count: int, span_of: Callable[[int], Span], span: Span) -> list[int]:
    """Of `count` items that follow the text's order, the indices of those that overlap the span."""
    first = bisect_right(range(count), span[0], key=lambda index: span_of(index)[1])
    last = bisect_left(range(count), span[1], key=lambda index: span_of(index)[0])
    near = range(max(first - _REORDERED, 0), min(last + _REORDERED, count))
    return [index for index in near if overlap(span_of(index), span)]


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
