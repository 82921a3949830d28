"""The record of one run. Its objects wrap what the pipeline kept, and are made when looked at."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from viz.core.aligned import Span, cover
from viz.core.component import Component
from viz.core.decoders import Decoded
from viz.core.detokenizer import Detokenizer
from viz.core.models.base import Encoded, Model
from viz.core.models.steps import Step
from viz.core.runs import Run, concatenate
from viz.core.sequence import EncodedSequence


class Piece(NamedTuple):
    """Some text at one stage. An inserted token has no span and no sequence."""

    text: str
    span: Span | None
    sequence: int | None


@dataclass(frozen=True, slots=True)
class Loss:
    """Characters that the ids do not hold."""

    span: Span
    kind: str  # "dropped", "unknown" or "truncated"
    stage: str  # the kind of stage that lost them
    sequence: int


class Stage:
    """What one component made of the text."""

    def __init__(self, component: Component, pieces: Callable[[], Iterable[Piece]]) -> None:
        self.kind = component.kind
        self.name = component.name
        self._pieces = pieces

    @cached_property
    def pieces(self) -> list[Piece]:
        return list(self._pieces())

    def __repr__(self) -> str:
        return f"Stage(kind={self.kind!r}, name={self.name!r})"


class Word:
    """One piece of text that the model was handed, and the steps that it took on it."""

    def __init__(
        self, text: str, span: Span, sequence: int, model: Model, encoded: Encoded
    ) -> None:
        self.text = text
        self.span = span
        self.sequence = sequence
        self._model = model
        self._encoded = encoded

    @property
    def tokens(self) -> list[str]:
        return list(self._encoded.tokens)

    @cached_property
    def steps(self) -> list[Step]:
        return list(self._model.steps(self.text, self._encoded))

    def __repr__(self) -> str:
        return f"Word(text={self.text!r}, span={self.span})"


@dataclass(frozen=True)
class Trace:
    sequences: list[EncodedSequence]
    # Each stage before the model, with the index of its pieces in a sequence's history.
    text_stages: Sequence[tuple[Component, int]]
    model: Model
    # The model and each stage after it, with the tokens that it left.
    token_stages: Sequence[tuple[Component, list[Run]]]
    detokenizer: Detokenizer

    @property
    def runs(self) -> list[Run]:
        return self.token_stages[-1][1]

    @cached_property
    def ids(self) -> list[int]:
        return concatenate(run.ids for run in self.runs)

    @cached_property
    def tokens(self) -> list[str]:
        return concatenate(run.tokens for run in self.runs)

    @cached_property
    def offsets(self) -> list[Span]:
        return concatenate(run.offsets for run in self.runs)

    @cached_property
    def type_ids(self) -> list[int]:
        return [run.type_id for run in self.runs for _ in run.ids]

    @cached_property
    def attention_mask(self) -> list[int]:
        return [run.attention for run in self.runs for _ in run.ids]

    @cached_property
    def decoded(self) -> str:
        return self.detokenizer.decode(self.ids)

    @cached_property
    def words(self) -> list[Word]:
        return [
            Word(piece.text, piece.span(), sequence.index, self.model, result)
            for sequence in self.sequences
            for piece, result in zip(sequence.pieces, sequence.results, strict=True)
            if piece.token_id is None
        ]

    @cached_property
    def stages(self) -> list[Stage]:
        return [
            *(Stage(stage, partial(self._text_pieces, at)) for stage, at in self.text_stages),
            *(Stage(stage, partial(self._token_pieces, runs)) for stage, runs in self.token_stages),
            *(
                Stage(decoder, partial(self._decoder_pieces, index))
                for index, decoder in enumerate(self.detokenizer.decoders)
            ),
        ]

    @cached_property
    def losses(self) -> list[Loss]:
        """In the order of the text. The bytes of one character make one loss."""
        losses = []
        for sequence in self.sequences:
            found = [
                Loss(span, kind, "model", sequence.index)
                for span, kind in _joined(sequence.lost_in_model())
            ]
            found += [
                Loss(span, "truncated", "truncation", sequence.index)
                for span in self._truncated(sequence)
            ]
            found += [
                Loss(span, "dropped", "post_processor", sequence.index)
                for span in self._left_out(sequence)
            ]
            losses += sorted(found, key=lambda loss: loss.span)
        return losses

    @cached_property
    def lost_characters(self) -> int:
        return len({(loss.sequence, at) for loss in self.losses for at in range(*loss.span)})

    def _truncated(self, sequence: EncodedSequence) -> Iterator[Span]:
        for stage, runs in self.token_stages:
            if stage.kind == "truncation":
                kept = runs[sequence.index]
                yield from sequence.behind(0, kept.first)
                yield from sequence.behind(kept.first + len(kept.ids), len(sequence.run.ids))

    def _left_out(self, sequence: EncodedSequence) -> Iterator[Span]:
        """A template may have no place for one of the texts."""
        if all(run.sequence != sequence.index for run in self.runs):
            before = [r for stage, r in self.token_stages if stage.kind in ("model", "truncation")]
            kept = before[-1][sequence.index]
            yield from sequence.behind(kept.first, kept.first + len(kept.ids))

    def _text_pieces(self, at: int) -> Iterator[Piece]:
        for sequence in self.sequences:
            for piece in sequence.history[at]:
                yield Piece(piece.text, piece.span(), sequence.index)

    def _token_pieces(self, runs: list[Run]) -> Iterator[Piece]:
        for run in runs:
            for index, token in enumerate(run.tokens, run.first):
                span = None if run.sequence is None else self.sequences[run.sequence].spans[index]
                yield Piece(token, span, run.sequence)

    def _decoder_pieces(self, index: int) -> list[Piece]:
        return self._after_each_decoder[index]

    @cached_property
    def _after_each_decoder(self) -> list[list[Piece]]:
        looked_up = self.detokenizer.look_up(self.ids, skip_special_tokens=True)
        pieces = [
            piece._replace(text=token)
            for piece, token in zip(self._token_pieces(self.runs), looked_up, strict=True)
            if token is not None
        ]
        passes = self.detokenizer.passes(looked_up)
        return [pieces := follow_decoder(pieces, decoded) for _, decoded in passes]


def follow_decoder(pieces: list[Piece], decoded: Decoded) -> list[Piece]:
    """A decoder's output as pieces. One that joins two texts keeps its span in the first."""
    followed: list[Piece] = []
    for piece, text in zip(pieces, decoded, strict=False):
        if text is not None:
            followed.append(piece._replace(text=text))
        elif followed and piece.span:
            last = followed[-1]
            if last.span is None:
                followed[-1] = piece._replace(text=last.text)
            elif last.sequence == piece.sequence:
                followed[-1] = last._replace(span=cover([last.span, piece.span]))
    return followed


def _joined(losses: Iterable[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """Join losses that overlap, and leave out invented text, which is not the user's."""
    joined: list[tuple[Span, str]] = []
    for span, kind in sorted(losses):  # a normalizer may have put marks in another order
        if span[0] == span[1]:
            continue
        if joined and joined[-1][1] == kind and span[0] < joined[-1][0][1]:
            span = cover([joined.pop()[0], span])
        joined.append((span, kind))
    return joined
