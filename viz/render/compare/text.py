"""Several tokenizers on one text, as view data for `text-result.js`."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from viz.analysis.compare.cuts import Cuts, Stretch, stretches
from viz.analysis.compare.marks import MarkStripping
from viz.analysis.compare.totals import GroupTotals
from viz.analysis.summary import summary
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.totals import without_limits
from viz.render.compare.labels import tokenizer_labels
from viz.render.compare.word import Side, WordView, word_view
from viz.render.tokens import TokenView, TokenViews

# Past either of these, the rows scroll in a box, and no word is taken apart until one is picked.
_MOST_CHARACTERS = 300
_MOST_LINES = 4
# The characters of a name that fit before its row, on a wide screen and on a phone.
_SHORT_NAME, _SHORTEST_NAME = 20, 10


class Cell(TypedDict):
    """A stretch of text, with the tokens that it became. Their spans count from its start."""

    length: int
    tokens: list[TokenView]
    dropped: bool


class TokenRow(TypedDict):
    """One tokenizer's cells, which never overlap. Text repeats, so each cell is sent once."""

    shortName: str
    shortestName: str
    distinct: list[Cell]
    order: list[int]  # indices into `distinct`
    gaps: list[int]  # the characters before each cell that are in no cell


class Total(TypedDict):
    name: str
    about: str
    tokens: int
    inserted: int  # the special tokens that its post-processor would add to those
    characters: int
    lost: int
    stripped: int
    flagged: bool
    exact: bool
    best: bool


class TextView(TypedDict):
    text: str
    isLong: bool
    refusals: list[str]
    totals: list[Total]
    rows: list[TokenRow]
    disputed: list[int]  # the places of the cuts that only some of them make
    disagreements: list[int]  # a character in each part that they tokenize differently
    firstWord: WordView | None  # to take apart until the visitor picks one


class TextComparison:
    """Traces the text once. A tokenizer that refuses it is named in `refusals` and left out."""

    def __init__(self, pipelines: Mapping[str, Pipeline], text: str) -> None:
        self.text = text
        self.sides: list[Side] = []
        self.refusals: list[str] = []
        for name, pipeline in pipelines.items():
            try:
                whole = without_limits(pipeline)
                trace = whole.trace(text, add_special_tokens=False)
                self.sides.append(Side(name, whole, trace, TokenViews(pipeline)))
            except TokenizerError as error:
                self.refusals.append(f"{quote(name)} refuses this text: {error}")

    def view(self) -> TextView:
        text = self.text
        stretched = [stretches(side.trace) for side in self.sides]
        cuts = Cuts(text, stretched)
        disputed, disagreements = cuts.disputed(), list(cuts.disagreements())
        is_long = len(text) > _MOST_CHARACTERS or text.count("\n") >= _MOST_LINES
        first = next(iter(disputed or disagreements), 0)
        return TextView(
            text=text,
            isLong=is_long,
            refusals=self.refusals,
            totals=self.totals(),
            rows=[self._row(*each) for each in zip(self.sides, stretched, strict=True)],
            disputed=disputed,
            disagreements=disagreements,
            firstWord=None if is_long else self.word(first),
        )

    def word(self, at: int) -> WordView | None:
        """The word that holds the text's character `at`."""
        return word_view(self.sides, at) if self.sides and at < len(self.text) else None

    def totals(self) -> list[Total]:
        totals = [self._total(side) for side in self.sides]
        fair = [total for total in totals if not total["flagged"]]
        if len({total["tokens"] for total in totals}) > 1:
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
            inserted=sum(each.added(False) for each in side.pipeline.post_processors),
            characters=size,
            lost=lost,
            stripped=stripped,
            flagged=GroupTotals(characters=size, lost=lost, stripped=stripped).flagged,
            exact=side.trace.decoded == self.text,
            best=False,
        )

    def _row(self, side: Side, row: Sequence[Stretch]) -> TokenRow:
        names = [each.name for each in self.sides]
        ids = side.trace.sequences[0].run.ids
        index_of: dict[object, int] = {}
        distinct: list[Cell] = []
        order, gaps, reached = [], [], 0
        for stretch in row:
            start, end, first, tokens, dropped = stretch
            key = (self.text[start:end], dropped, *ids[first : first + tokens])
            if key not in index_of:
                index_of[key] = len(distinct)
                distinct.append(self._cell(side, stretch))
            order.append(index_of[key])
            gaps.append(start - reached)
            reached = end
        return TokenRow(
            shortName=tokenizer_labels(names, _SHORT_NAME)[side.name],
            shortestName=tokenizer_labels(names, _SHORTEST_NAME)[side.name],
            distinct=distinct,
            order=order,
            gaps=gaps,
        )

    def _cell(self, side: Side, stretch: Stretch) -> Cell:
        sequence, offset = side.trace.sequences[0], stretch.start
        own = slice(stretch.first_token, stretch.first_token + stretch.tokens)
        spans = [(start - offset, end - offset) for start, end in sequence.spans[own]]
        text = self.text[offset : stretch.end]
        tokens = side.views.placed(sequence.run.tokens[own], sequence.run.ids[own], spans, text)
        return Cell(length=len(text), tokens=tokens, dropped=stretch.dropped)
