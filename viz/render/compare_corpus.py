"""A corpus comparison as Plotly figures, and a cell's worst lines for `compare-lines.js`.

A point that can be selected has its row of the table as `customdata`.
"""

import html
import math
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import plotly.graph_objects as go

from viz.analysis.compare.line_encoder import without_limits
from viz.analysis.compare.totals import LOSS_LIMIT
from viz.analysis.compare.totals import LineResult as Line
from viz.analysis.compare.totals import Results as Cells
from viz.analysis.compare.totals import GroupTotals as Cell
from viz.core.pipeline import Pipeline
from viz.render.tokens import View, clip

Row = Mapping[Any, Any]  # of the table that `tabulate` makes

LONGEST_EXCERPT = 240

# These read on a light page and on a dark one.
_COLOURS = ("#4f7fe0", "#e0852a", "#2fa36b", "#a06ae0", "#1ba3b8", "#d9569b")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
_CHEAP_TO_DEAR = ("#3b7dc4", "#9cc3e6", "#f3efe4", "#f4b266", "#d9622b")
_FLAGGED, _MARK, _INK = "#6b2530", "#6d66e8", "#1b2130"
_MARGIN = {"l": 0, "r": 0, "t": 0, "b": 0}


def _label(name: str, limit: int = 32) -> str:
    return html.escape(clip(name, limit), quote=False)


def _stacked(name: str, lines: int = 3, width: int = 13) -> str:
    """On several lines, to fit a narrow column."""
    parts = textwrap.wrap(clip(name, 100), width, max_lines=lines, placeholder="…")
    return "<br>".join(map(_label, parts))


def _short(tokenizer: str, rows: list[Row]) -> str:
    """A Hub id without its owner, unless another tokenizer would then have the same name."""
    tail = tokenizer.rpartition("/")[2]
    alike = {row["tokenizer"] for row in rows if row["tokenizer"].rpartition("/")[2] == tail}
    return tail if len(alike) == 1 else tokenizer


def _times(premium: float) -> str:
    return "–" if math.isnan(premium) else f"{premium:.2f}×"


def _percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would claim too much."""
    if 0 < share < 0.1 or 0.99 < share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def _hover(row: Row) -> str:
    return (
        f"<b>{_label(row['group'], 60)}</b><br>{_label(row['tokenizer'], 60)}<br>"
        f"{row['tokens']:,} tokens, premium {_times(row['premium'])}<br>"
        f"{row['lost_characters']:,} characters lost ({_percent(row['lost_share'])})<br>"
        f"{_percent(row['exact_share'])} of lines decode back exactly"
    )


def _cell_text(row: Row, columns: int) -> str:
    cost = "★ " * (columns > 1 and row["best"]) + f"{row['tokens']:,}"
    loss = f"⚠ {_percent(row['lost_share'])}" + " lost" * (columns <= 4)  # more leave no room
    below = loss if row["flagged"] else cost
    return f"<b>{_times(row['premium'])}</b><br>{below}"


def _distinct(rows: list[Row], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def worst_row(rows: list[Row]) -> Row:
    """The cell that lost the most of its text, or else the one with the highest premium."""

    def badness(row: Row) -> tuple[float, float]:
        premium = 0 if math.isnan(row["premium"]) else row["premium"]
        return row["lost_share"] * row["flagged"], premium

    return max(rows, key=badness)


def premium_map(rows: list[Row], selected: Row) -> go.Figure:
    tokenizers, groups = _distinct(rows, "tokenizer"), _distinct(rows, "group")
    # The axes count from 0 and only their labels are names, so a group named 007 stays a name.
    x = [tokenizers.index(row["tokenizer"]) for row in rows]
    y = [groups.index(row["group"]) for row in rows]
    grid = {"x": x, "y": y, "xgap": 3, "ygap": 3, "hoverinfo": "skip", "showscale": False}
    doublings = [
        None if row["flagged"] else math.log2(row["premium"]) if row["premium"] > 0 else 0
        for row in rows
    ]
    flags = [1 if row["flagged"] else None for row in rows]
    # A heat map's cells cannot be selected, so each has a point, which also carries its text.
    points = go.Scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"color": "rgba(0,0,0,0)", "size": 24},
        text=[_cell_text(row, len(tokenizers)) for row in rows],
        textfont={"color": ["#ffffff" if row["flagged"] else _INK for row in rows], "size": 12},
        hovertext=[_hover(row) for row in rows],
        hoverinfo="text",
        customdata=list(range(len(rows))),
    )
    figure = go.Figure(
        [
            go.Heatmap(z=doublings, zmin=-3, zmax=3, colorscale=_CHEAP_TO_DEAR, **grid),
            go.Heatmap(z=flags, colorscale=[_FLAGGED, _FLAGGED], **grid),
            points,
        ]
    )
    at_x, at_y = tokenizers.index(selected["tokenizer"]), groups.index(selected["group"])
    outline = {"color": _MARK, "width": 3.5}
    figure.add_shape(x0=at_x - 0.5, x1=at_x + 0.5, y0=at_y - 0.5, y1=at_y + 0.5, line=outline)
    axis = {"showgrid": False, "zeroline": False, "fixedrange": True, "automargin": True}
    figure.update_xaxes(
        tickvals=list(range(len(tokenizers))),
        ticktext=[_stacked(_short(name, rows)) for name in tokenizers],
        range=[-0.52, len(tokenizers) - 0.48],
        side="top",
        tickangle=0,
        ticklabeloverflow="allow",
        **axis,
    )
    figure.update_yaxes(
        tickvals=list(range(len(groups))),
        ticktext=[_stacked(group, 2, 17) for group in groups],
        range=[len(groups) - 0.4, -0.6],
        **axis,
    )
    return figure.update_layout(
        height=60 + 38 * len(groups), margin=_MARGIN, hovermode="closest", hoverdistance=-1
    )


def cost_against_loss(rows: list[Row]) -> go.Figure:
    figure = go.Figure()
    for order, name in enumerate(_distinct(rows, "tokenizer")):
        own = {index: row for index, row in enumerate(rows) if row["tokenizer"] == name}
        figure.add_scatter(
            name=_label(_short(name, rows)),
            x=[row["tokens"] for row in own.values()],
            y=[row["lost_share"] for row in own.values()],
            mode="markers",
            marker={"color": _COLOURS[order], "symbol": _SYMBOLS[order], "size": 10},
            opacity=0.85,
            hovertext=[_hover(row) for row in own.values()],
            hoverinfo="text",
            customdata=list(own),
        )
    figure.add_hline(LOSS_LIMIT, line={"dash": "dot", "width": 1, "color": "#888"})
    top = max(5 * LOSS_LIMIT, *(row["lost_share"] for row in rows))
    figure.update_xaxes(title="Tokens for the group", rangemode="tozero", fixedrange=True)
    figure.update_yaxes(
        title="Characters lost", tickformat=".0%", range=[-top / 20, top * 1.06], fixedrange=True
    )
    return _framed(figure)


def line_spread(cells: Cells, rows: list[Row], groups: list[str]) -> go.Figure:
    """A box for each tokenizer and group: the quartiles, with whiskers out to the extremes."""
    shares = {"lowerfence": 0, "q1": 0.25, "median": 0.5, "q3": 0.75, "upperfence": 1}
    figure = go.Figure()
    for group, colour in zip(groups, (_MARK, "#8a92a6"), strict=False):
        boxes = [each[group] for each in cells.values()]
        figure.add_box(
            name=_label(group),
            y=list(range(len(boxes))),
            orientation="h",
            marker_color=colour,
            hoverinfo="x",
            **{part: [cell.quantile(share) for cell in boxes] for part, share in shares.items()},
        )
    figure.update_xaxes(title="Tokens in a line", rangemode="tozero", fixedrange=True)
    figure.update_yaxes(
        tickvals=list(range(len(cells))),
        ticktext=[
            _label(_short(name, rows)) + " ⚠" * each[groups[0]].flagged
            for name, each in cells.items()
        ],
        autorange="reversed",
        showgrid=False,
        zeroline=False,
        fixedrange=True,
    )
    return _framed(figure.update_layout(boxmode="group"))


def _framed(figure: go.Figure) -> go.Figure:
    legend = {"orientation": "h", "yref": "container", "yanchor": "top", "y": 1}
    return figure.update_layout(height=340, margin=_MARGIN, legend=legend, showlegend=True)


def worst_lines_view(pipeline: Pipeline, cell: Cell) -> list[View]:
    """Traces are not kept, so the lines that lost something are traced again."""
    pipeline = without_limits(pipeline)
    return [
        {
            "number": line.number,
            "tokens": line.tokens,
            "lost": line.lost,
            "exact": not line.altered,
            "parts": list(_excerpt(pipeline, line)),
        }
        for line in cell.worst_lines
    ]


def _excerpt(pipeline: Pipeline, line: Line) -> Iterator[tuple[str, bool]]:
    """The line from near its first loss, in stretches that are lost or kept."""
    losses = pipeline.trace(line.text, add_special_tokens=False).losses if line.lost else []
    first = losses[0].span[0] if losses else 0
    start = first - LONGEST_EXCERPT // 4 if first >= LONGEST_EXCERPT else 0
    end = min(len(line.text), start + LONGEST_EXCERPT)
    lost = {at for loss in losses for at in range(loss.span[0], min(loss.span[1], end))}
    if start:
        yield "…", False
    for is_lost, places in groupby(range(start, end), lost.__contains__):
        yield "".join(line.text[at] for at in places), is_lost
    if end < len(line.text):
        yield "…", False
