"""Several tokenizers on one text, as view data for `text-result.js`."""

from collections.abc import Mapping
from math import ceil
from typing import TypedDict

from viz.analysis.compare.marks import MarkStripping
from viz.analysis.compare.text import disputed_cuts, overlap
from viz.analysis.compare.totals import GroupTotals
from viz.analysis.summary import summary
from viz.core.aligned import Span, cover
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.totals import without_limits
from viz.render.compare.word import Side, WordView, word_view
from viz.render.tokens import TokenView, TokenViews

PAGE = 400  # characters


class Cell(TypedDict):
    """A stretch of the text, with the tokens that it became."""

    span: Span
    tokens: list[TokenView]
    dropped: bool
    disputed: bool  # it starts at a cut that some other tokenizer does not make


class Total(TypedDict):
    name: str
    about: str
    tokens: int
    characters: int
    lost: int
    stripped: int
    flagged: bool
    exact: bool
    best: bool


class TextView(TypedDict):
    refusals: list[str]
    totals: list[Total]
    page: int  # from 0
    pages: int
    start: int
    excerpt: str
    rows: list[list[Cell]]
    word: WordView | None


class TextComparison:
    """Traces the text once. A tokenizer that refuses it is named in `refusals` and left out."""

    def __init__(self, pipelines: Mapping[str, Pipeline], text: str) -> None:
        self.text = text
        self.pages = max(1, ceil(len(text) / PAGE))
        self.sides: list[Side] = []
        self.refusals: list[str] = []
        for name, pipeline in pipelines.items():
            try:
                whole = without_limits(pipeline)
                trace = whole.trace(text, add_special_tokens=False)
                self.sides.append(Side(name, whole, trace, TokenViews(pipeline)))
            except TokenizerError as error:
                self.refusals.append(f"{quote(name)} refuses this text: {error}")

    def view(self, page: int = 0, at: int | None = None) -> TextView:
        """`at` is a character of the word to take apart, and decides the page.

        Without it, the word is the page's first with a disputed boundary.
        """
        text = self.text
        at = at if at is not None and at < len(text) else None
        page = min(page, self.pages - 1) if at is None else at // PAGE
        start, end = page * PAGE, min(len(text), (page + 1) * PAGE)
        rows = [_cells(side, (start, end)) for side in self.sides]
        if rows:
            spans = [[cell["span"] for cell in row] for row in rows]
            for row, flags in zip(rows, disputed_cuts(text, spans), strict=True):
                for cell, disputed in zip(row, flags, strict=True):
                    cell["disputed"] = disputed and cell["span"][0] > start
        if at is None:
            at = min((c["span"][0] for row in rows for c in row if c["disputed"]), default=start)
        return TextView(
            refusals=self.refusals,
            totals=self.totals(),
            page=page,
            pages=self.pages,
            start=start,
            excerpt=text[start:end],
            rows=rows,
            word=word_view(self.sides, at) if rows and text else None,
        )

    def totals(self) -> list[Total]:
        totals = [self._total(side) for side in self.sides]
        fair = [total for total in totals if self.text and not total["flagged"]]
        for total in fair:
            total["best"] = total["tokens"] == min(other["tokens"] for other in fair)
        return totals

    def _total(self, side: Side) -> Total:
        size, lost = len(self.text), side.trace.lost_characters
        stripped = MarkStripping(side.pipeline).count(self.text)
        return Total(
            name=side.name,
            about=summary(side.pipeline),
            tokens=len(side.trace.ids),
            characters=size,
            lost=lost,
            stripped=stripped,
            flagged=GroupTotals(characters=size, lost=lost, stripped=stripped).flagged,
            exact=side.trace.decoded == self.text,
            best=False,
        )


def _cells(side: Side, window: Span) -> list[Cell]:
    """The row's stretches of text, which never overlap."""
    items: list[tuple[Span, TokenView | None]] = [(t["span"], t) for t in side.tokens(window)]
    items += [
        (loss.span, None)
        for loss in side.trace.losses
        if loss.kind == "dropped" and overlap(loss.span, window)
    ]
    cells: list[Cell] = []
    for (start, end), token in sorted(items, key=lambda item: item[0][0]):
        span = (max(start, window[0]), min(end, window[1]))
        if cells and (span[0] < cells[-1]["span"][1] or span[0] >= span[1]):
            cells[-1]["span"] = cover([cells[-1]["span"], span])
        else:
            cells.append(Cell(span=span, tokens=[], dropped=False, disputed=False))
        if token is None:
            cells[-1]["dropped"] = True
        else:
            cells[-1]["tokens"].append(token)
    return cells
