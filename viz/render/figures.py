"""A Plotly figure as view data, for `lib/chart.js` to draw."""

import json
from typing import Any, TypedDict


class Figure(TypedDict):
    data: list[object]
    layout: dict[str, object]


def figure_json(figure: Any) -> Figure:
    """Without its template: the browser supplies one in the colours of the page's theme."""
    written = json.loads(figure.to_json())
    written["layout"].pop("template", None)
    return Figure(data=written["data"], layout=written["layout"])
