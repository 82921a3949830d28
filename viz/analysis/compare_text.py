"""Where several tokenizers part ways on one word of a text."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from viz.analysis.spelling import Spelling, spelling_of
from viz.core.aligned import Aligned, Span, cover
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace

STAGES = ("added_tokens", "normalizer", "pre_tokenizer", "model")
LONGEST_FOCUS = 60  # characters; a text without spaces would be one word

_SPACED_WORD = re.compile(r" ?\S+|\s+?(?= \S)|\s+")


@dataclass(frozen=True)
class Outcome:
    """What one tokenizer has made of the word by the end of one kind of stage."""

    pieces: list[str]  # as the file spells them
    spelling: Spelling
    meaning: Hashable  # equal for two tokenizers that did the same, however they spell it


@dataclass(frozen=True)
class Parting:
    span: Span
    outcomes: dict[str, list[Outcome]]  # by kind of stage, then one for each tokenizer

    def camps(self, stage: str) -> list[int]:
        """For each tokenizer a number, from 0, that it shares with those that did the same."""
        seen: dict[Hashable, int] = {}
        return [seen.setdefault(outcome.meaning, len(seen)) for outcome in self.outcomes[stage]]

    @property
    def first(self) -> str | None:
        """The first kind of stage after which any two differ."""
        return next((stage for stage in STAGES if any(self.camps(stage))), None)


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
    normalized = [Aligned(sequence.text)]
    for stage, index in trace.text_stages:
        if stage.kind != "pre_tokenizer":
            normalized, spelling = sequence.history[index], spelling.after(stage)
    text = "".join(_within(piece, span) for piece in normalized)

    handed = [piece for piece in sequence.pieces if _overlap(piece.span(), span)]
    added = [piece for piece in handed if piece.token_id is not None]
    before_model = spelling
    for stage in pipeline.pre_tokenizers:
        before_model = before_model.after(stage)
    # A word that runs on past the focus is cut short, and an ellipsis marks each cut.
    words = [
        (piece.span()[0] < span[0], _within(piece, span), piece.span()[1] > span[1])
        for piece in handed
    ]

    final = spelling_of(pipeline)
    tokens = [
        token
        for token, place in zip(sequence.run.tokens, sequence.spans, strict=True)
        if _overlap(place, span)
    ]
    unknown = pipeline.model.unk_token
    return {
        "added_tokens": Outcome(
            [piece.text for piece in added], Spelling(), tuple(piece.span() for piece in added)
        ),
        "normalizer": Outcome([text] if text else [], spelling, spelling.bytes_of(text)),
        "pre_tokenizer": Outcome(
            ["…" * before + word + "…" * after for before, word, after in words],
            before_model,
            tuple((before, before_model.bytes_of(word), after) for before, word, after in words),
        ),
        "model": Outcome(
            tokens,
            final,
            tuple(None if token == unknown else final.bytes_of(token) for token in tokens),
        ),
    }


def _within(piece: Aligned, span: Span) -> str:
    """The part of a piece that came from the span."""
    if not _overlap(piece.span(), span):
        return ""
    return "".join(
        character
        for index, character in enumerate(piece.text)
        if _overlap(piece.span(index, index + 1), span)
    )


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
