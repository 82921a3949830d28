"""One word as several tokenizers built it, as view data for `word.js`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from viz.analysis.compare.text import (
    Parting,
    characters_within,
    find_parting,
    overlap,
    pieces_within,
    tokens_within,
)
from viz.analysis.wording import STAGE_TITLES
from viz.core.aligned import Span, cover
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.scripts import Script, word_script
from viz.render.tokens import TokenView, TokenViews, label


@dataclass(frozen=True)
class Side:
    """One tokenizer's run on the text."""

    name: str
    pipeline: Pipeline
    trace: Trace
    views: TokenViews

    def tokens(self, span: Span) -> list[TokenView]:
        indices = tokens_within(self.trace, span)
        run = self.trace.sequences[0].run
        return self.views.of_run(self.trace, run.cut(indices.start, indices.stop))

    def ids(self, span: Span) -> tuple[int, ...]:
        return tuple(self.trace.sequences[0].run.ids[i] for i in tokens_within(self.trace, span))


class StageCell(TypedDict):
    pieces: list[TokenView]
    outcome: int  # from 0; tokenizers with the same number did the same


class StageColumn(TypedDict):
    kind: str
    title: str
    cells: list[StageCell]  # one for each tokenizer


class SideView(TypedDict):
    name: str
    script: Script | None
    note: str | None  # why there is no script


class WordView(TypedDict):
    span: Span
    text: str
    first: str | None  # the kind of stage at which they first differ
    sameCuts: bool
    sameIds: bool
    stages: list[StageColumn]
    sides: list[SideView]


def word_view(sides: Sequence[Side], at: int) -> WordView:
    """The word that holds the text's character `at`."""
    parting = find_parting([side.pipeline for side in sides], [side.trace for side in sides], at)
    text = sides[0].trace.sequences[0].text[slice(*parting.span)]
    views = []
    for side in sides:
        script, note = _script(side, parting.span, at)
        views.append(SideView(name=side.name, script=script, note=note))
    return WordView(
        span=parting.span,
        text=text,
        first=parting.first,
        sameCuts=not any(parting.agreement("model")),
        sameIds=len({side.ids(parting.span) for side in sides}) == 1,
        stages=[
            _column(stage, sides, parting)
            for stage in parting.outcomes
            if _did_something(stage, parting, text)
        ],
        sides=views,
    )


def _did_something(stage: str, parting: Parting, text: str) -> bool:
    """Whether the stage's column would tell anything, for any of the tokenizers."""
    outcomes = parting.outcomes[stage]
    if stage == "normalizer":
        return any(outcome != (text.encode(),) for outcome in outcomes)
    return any(outcomes)


def _column(stage: str, sides: Sequence[Side], parting: Parting) -> StageColumn:
    if stage == "model":
        pieces = [side.tokens(parting.span) for side in sides]
    else:
        outcomes = parting.outcomes[stage]
        pieces = [[TokenView(text=label(piece or b"")) for piece in each] for each in outcomes]
    cells = [
        StageCell(pieces=own, outcome=outcome)
        for own, outcome in zip(pieces, parting.agreement(stage), strict=True)
    ]
    return StageColumn(kind=stage, title=STAGE_TITLES[stage], cells=cells)


def _script(side: Side, focus: Span, at: int) -> tuple[Script | None, str | None]:
    """The script of this tokenizer's word at `at`, or why there is none."""
    sequence = side.trace.sequences[0]
    near = pieces_within(sequence.pieces, focus)
    if not near:
        return None, "Nothing of this reaches the model: an earlier stage removes it."
    index = next((i for i in near if at < sequence.pieces[i].span()[1]), near[-1])
    piece, encoded = sequence.pieces[index], sequence.results[index]
    if piece.token_id is not None:
        return None, "This is an added token. It is matched whole, and skips the model."
    # A tokenizer with no pre-tokenizer has the whole text as its word.
    inside = [(i, i + 1) for i in characters_within(piece, focus)]
    reach = cover(inside or [(0, 1)])
    tokens = [place for place in encoded.ranges if overlap(place, reach)]
    return word_script(side.views, piece.text, encoded, cover([reach, *tokens])), None
