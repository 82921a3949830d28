"""Several tokenizers on one text, as view data for `compare-text.js`."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from viz.analysis.compare.line_encoder import without_limits
from viz.analysis.compare.text import Parting, disputed_cuts, find_parting, overlap, tokens_within
from viz.analysis.compare.totals import LOSS_LIMIT
from viz.analysis.summary import summary
from viz.core.aligned import Span, cover
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.scripts import word_script
from viz.render.tokens import TokenViews, View, label

PAGE = 400  # characters


@dataclass(frozen=True)
class Side:
    """One tokenizer's run on the text."""

    name: str
    pipeline: Pipeline
    trace: Trace
    views: TokenViews

    def tokens(self, span: Span) -> list[View]:
        indices = tokens_within(self.trace, span)
        run = self.trace.sequences[0].run
        return self.views.of_run(self.trace, run.cut(indices.start, indices.stop))


class TextComparison:
    """Traces the text once. A tokenizer that refuses it is named in `refusals` and left out."""

    def __init__(self, pipelines: Mapping[str, Pipeline], text: str) -> None:
        self.text = text
        self.sides: list[Side] = []
        self.refusals: list[str] = []
        for name, pipeline in pipelines.items():
            try:
                trace = without_limits(pipeline).trace(text, add_special_tokens=False)
                self.sides.append(Side(name, pipeline, trace, TokenViews(pipeline)))
            except TokenizerError as error:
                self.refusals.append(f"{quote(name)} refuses this text: {error}")

    def view(self, page: int = 0, at: int | None = None) -> View:
        """`at` is a character of the word to take apart, and decides the page.

        Without it, the word is the page's first with a disputed boundary.
        """
        text = self.text
        pages = max(1, ceil(len(text) / PAGE))
        at = at if at is not None and at < len(text) else None
        page = min(page, pages - 1) if at is None else at // PAGE
        start, end = window = (page * PAGE, min(len(text), (page + 1) * PAGE))

        rows = [_cells(side, window) for side in self.sides]
        disputes = []
        if rows:
            spans = [[cell["span"] for cell in row] for row in rows]
            for row, flags in zip(rows, disputed_cuts(text, spans), strict=True):
                for cell, disputed in zip(row, flags, strict=True):
                    cell["disputed"] = disputed and cell["span"][0] > start
                    disputes += [cell["span"][0]] * cell["disputed"]
        if at is None:
            at = min(disputes, default=start)
        return {
            "refusals": self.refusals,
            "totals": self._totals(),
            "page": page,
            "pages": pages,
            "start": start,
            "excerpt": text[start:end],
            "rows": rows,
            "word": self._word(at) if rows and text else None,
        }

    def _totals(self) -> list[View]:
        size = len(self.text)
        totals: list[View] = [
            {
                "name": side.name,
                "about": summary(side.pipeline),
                "tokens": len(side.trace.ids),
                "characters": size,
                "lost": side.trace.lost_characters,
                "flagged": side.trace.lost_characters > LOSS_LIMIT * size,
                "exact": side.trace.decoded == self.text,
            }
            for side in self.sides
        ]
        fewest = min((total["tokens"] for total in totals if not total["flagged"]), default=None)
        return [
            total | {"best": size > 0 and not total["flagged"] and total["tokens"] == fewest}
            for total in totals
        ]

    def _word(self, at: int) -> View:
        pipelines = [side.pipeline for side in self.sides]
        parting = find_parting(pipelines, [side.trace for side in self.sides], at)
        return {
            "span": parting.span,
            "text": self.text[slice(*parting.span)],
            "first": parting.first,
            "camps": {stage: parting.camps(stage) for stage in parting.outcomes},
            "sides": [
                {"name": side.name, "stages": _stages(side, parting, index)}
                | _building(side, parting.span, at)
                for index, side in enumerate(self.sides)
            ],
        }


def _cells(side: Side, window: Span) -> list[View]:
    """The row's stretches of text, which never overlap, each with the tokens that it became."""
    items = side.tokens(window)
    items += [
        {"span": loss.span, "dropped": True}
        for loss in side.trace.losses
        if loss.kind == "dropped" and overlap(loss.span, window)
    ]
    cells: list[View] = []
    for item in sorted(items, key=lambda item: item["span"][0]):
        span = (max(item["span"][0], window[0]), min(item["span"][1], window[1]))
        if cells and (span[0] < cells[-1]["span"][1] or span[0] >= span[1]):
            cell = cells[-1]
            cell["span"] = cover([cell["span"], span])
        else:
            cells.append(cell := {"span": span, "tokens": []})
        if "dropped" in item:
            cell["dropped"] = True
        else:
            cell["tokens"].append(item)
    return cells


def _stages(side: Side, parting: Parting, index: int) -> View:
    pieces = {
        stage: [{"text": label(piece or b"")} for piece in outcomes[index]]
        for stage, outcomes in parting.outcomes.items()
    }
    return pieces | {"model": side.tokens(parting.span)}


def _building(side: Side, focus: Span, at: int) -> View:
    """The script of this tokenizer's word at `at`, or why there is none."""
    sequence = side.trace.sequences[0]
    near = [i for i, piece in enumerate(sequence.pieces) if overlap(piece.span(), focus)]
    if not near:
        return {"note": "Nothing of this reaches the model: an earlier stage removes it."}
    index = next((i for i in near if at < sequence.pieces[i].span()[1]), near[-1])
    piece, encoded = sequence.pieces[index], sequence.results[index]
    if piece.token_id is not None:
        return {"note": "This is an added token. It is matched whole, and skips the model."}
    # A tokenizer with no pre-tokenizer has the whole text as its word.
    inside = [(i, i + 1) for i in range(len(piece.text)) if overlap(piece.span(i, i + 1), focus)]
    reach = cover(inside or [(0, 1)])
    shown = {i: place for i, place in enumerate(encoded.ranges) if overlap(place, reach)}
    tokens = (min(shown), max(shown) + 1) if shown else (0, 0)
    part = tokens, cover([reach, *shown.values()])
    return {"script": word_script(side.views, piece.text, encoded, part)}
