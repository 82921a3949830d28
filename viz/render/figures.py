"""A Plotly figure as view data, for `lib/chart.js` to draw."""

from typing import TypedDict


class Figure(TypedDict):
    data: list[object]
    layout: dict[str, object]
