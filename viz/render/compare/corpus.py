"""One tokenizer's results on a corpus, with its worst lines as view data for `worst-lines.js`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict

from viz.analysis.compare.marks import MarkStripping
from viz.analysis.compare.measures import MEASURES, Row
from viz.analysis.compare.totals import GroupTotals, LineResult, measure
from viz.analysis.corpus import Corpus
from viz.core.pipeline import Pipeline
from viz.core.totals import without_limits
from viz.progress import Progress, no_progress

LONGEST_EXCERPT = 240


class LinePart(TypedDict):
    text: str
    harmed: bool  # it was lost, or its marks were stripped


class LineView(TypedDict):
    number: int
    tokens: int
    lost: int
    stripped: int
    exact: bool
    parts: list[LinePart]


class MeasureView(TypedDict):
    name: str  # of its column in the CSV
    title: str
    meaning: str


class MeasuredCell(TypedDict):
    tokenizer: str
    group: str
    values: list[float | bool | None]  # one for each measure; None for a ratio to zero


class MeasuresTable(TypedDict):
    measures: list[MeasureView]
    rows: list[MeasuredCell]


@dataclass(frozen=True)
class Measured:
    totals: dict[str, GroupTotals]
    worst_lines: dict[str, list[LineView]]


def measure_one(
    name: str, pipeline: Pipeline, corpus: Corpus, progress: Progress | None = None
) -> Measured:
    totals = measure({name: pipeline}, corpus, progress or no_progress)[name]
    pipeline = without_limits(pipeline)
    marks = MarkStripping(pipeline)
    lines = {
        group: [
            LineView(
                number=line.number,
                tokens=line.tokens,
                lost=line.lost,
                stripped=line.stripped,
                exact=not line.altered,
                parts=list(_excerpt(line.text, _harmed(pipeline, marks, line))),
            )
            for line in each.worst_lines
        ]
        for group, each in totals.items()
    }
    return Measured(totals, lines)


def _harmed(pipeline: Pipeline, marks: MarkStripping, line: LineResult) -> set[int]:
    """The characters that were lost or stripped. Traces are not kept, so this makes one."""
    losses = pipeline.trace(line.text, add_special_tokens=False).losses if line.lost else []
    harmed = {at for loss in losses for at in range(*loss.span)}
    if line.stripped:
        harmed |= {at for at, character in enumerate(line.text) if marks.strips(character)}
    return harmed


def _excerpt(text: str, marked: set[int]) -> Iterator[LinePart]:
    """The line from near its first marked character."""
    first = min(marked, default=0)
    start = first - LONGEST_EXCERPT // 4 if first >= LONGEST_EXCERPT else 0
    end = min(len(text), start + LONGEST_EXCERPT)
    if start:
        yield LinePart(text="…", harmed=False)
    for is_marked, places in groupby(range(start, end), marked.__contains__):
        yield LinePart(text="".join(text[at] for at in places), harmed=is_marked)
    if end < len(text):
        yield LinePart(text="…", harmed=False)


def worst_row(rows: Sequence[Row], ratios: Mapping[Row, float] | None = None) -> Row:
    """The cell that harmed the most of its text, or else has the highest ratio or premium."""

    def badness(row: Row) -> tuple[float, float]:
        harmed = (row.lost_characters + row.stripped_characters) / max(row.characters, 1)
        cost = ratios[row] if ratios else row.premium
        return harmed if row.flagged else 0, 0 if math.isnan(cost) else cost

    return max(rows, key=badness)


def measures_table(rows: Sequence[Row]) -> MeasuresTable:
    """A measure that is 0 or false in every row is left out."""
    names = [name for name in MEASURES if any(getattr(row, name) for row in rows)]

    def values(row: Row) -> list[float | bool | None]:
        return [None if math.isnan(value := getattr(row, name)) else value for name in names]

    return MeasuresTable(
        measures=[MeasureView(name=n, title=MEASURES[n][0], meaning=MEASURES[n][1]) for n in names],
        rows=[MeasuredCell(tokenizer=r.tokenizer, group=r.group, values=values(r)) for r in rows],
    )
