"""The table that the benchmarks print."""

import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    ours: str
    beside: str = ""
    ratio: float | None = None


def percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def markdown(rows: Iterable[Row]) -> Iterator[str]:
    yield "| Measure | tokentrace | Beside | Ratio |"
    yield "| --- | --- | --- | --- |"
    for row in rows:
        ratio = "" if row.ratio is None else f"{row.ratio:.2f}"
        yield f"| {row.measure} | {row.ours} | {row.beside} | {ratio} |"
