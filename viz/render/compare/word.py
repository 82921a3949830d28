"""One word as several tokenizers built it, as view data for `word.js`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from viz.analysis.compare.text import Parting, find_parting, overlap, tokens_within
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


class SideView(TypedDict):
    name: str
    stages: dict[str, list[TokenView]]  # the word after each kind of stage
    script: Script | None
    note: str | None  # why there is no script


class WordView(TypedDict):
    span: Span
    text: str
    first: str | None  # the kind of stage at which they first differ
    agreement: dict[str, list[int]]  # by stage; sides with the same number did the same
    sides: list[SideView]


def word_view(sides: Sequence[Side], at: int) -> WordView:
    """The word that holds the text's character `at`."""
    parting = find_parting([side.pipeline for side in sides], [side.trace for side in sides], at)
    views = []
    for index, side in enumerate(sides):
        script, note = _script(side, parting.span, at)
        stages = _stages(side, parting, index)
        views.append(SideView(name=side.name, stages=stages, script=script, note=note))
    return WordView(
        span=parting.span,
        text=sides[0].trace.sequences[0].text[slice(*parting.span)],
        first=parting.first,
        agreement={stage: parting.agreement(stage) for stage in parting.outcomes},
        sides=views,
    )


def _stages(side: Side, parting: Parting, index: int) -> dict[str, list[TokenView]]:
    pieces = {
        stage: [TokenView(text=label(piece or b"")) for piece in outcomes[index]]
        for stage, outcomes in parting.outcomes.items()
    }
    return pieces | {"model": side.tokens(parting.span)}


def _script(side: Side, focus: Span, at: int) -> tuple[Script | None, str | None]:
    """The script of this tokenizer's word at `at`, or why there is none."""
    sequence = side.trace.sequences[0]
    near = [i for i, piece in enumerate(sequence.pieces) if overlap(piece.span(), focus)]
    if not near:
        return None, "Nothing of this reaches the model: an earlier stage removes it."
    index = next((i for i in near if at < sequence.pieces[i].span()[1]), near[-1])
    piece, encoded = sequence.pieces[index], sequence.results[index]
    if piece.token_id is not None:
        return None, "This is an added token. It is matched whole, and skips the model."
    # A tokenizer with no pre-tokenizer has the whole text as its word.
    inside = [(i, i + 1) for i in range(len(piece.text)) if overlap(piece.span(i, i + 1), focus)]
    reach = cover(inside or [(0, 1)])
    tokens = [place for place in encoded.ranges if overlap(place, reach)]
    return word_script(side.views, piece.text, encoded, cover([reach, *tokens])), None
