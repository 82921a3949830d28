"""The smaller charts of a corpus comparison. One that would show nothing is None."""

from collections.abc import Sequence

from viz.analysis.compare.measures import Row
from viz.analysis.compare.totals import LOSS_LIMIT, Results
from viz.render.compare import labels
from viz.render.compare.heat_map import NO_MARGIN, SELECTED
from viz.render.figures import Figure

_COLOURS = ("#4f7fe0", "#e0852a", "#2fa36b", "#a06ae0", "#1ba3b8", "#d9569b")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
_BOX_PARTS = {"lowerfence": 0, "q1": 0.25, "median": 0.5, "q3": 0.75, "upperfence": 1}
_FRAME = {
    "height": 340,
    "margin": NO_MARGIN,
    "showlegend": True,
    "legend": {"orientation": "h", "yref": "container", "yanchor": "top", "y": 1},
}


def cost_against_loss(rows: Sequence[Row], selected: Row) -> Figure | None:
    """A point has its row's index as `customdata`. The selected one has a ring round it."""
    if not any(row.lost_characters for row in rows):
        return None
    data: list[object] = []
    names = labels.tokenizer_labels(row.tokenizer for row in rows)
    for (name, label), colour, symbol in zip(names.items(), _COLOURS, _SYMBOLS, strict=False):
        own = {index: row for index, row in enumerate(rows) if row.tokenizer == name}
        data.append(
            {
                "type": "scatter",
                "name": labels.escaped(label),
                "x": [row.tokens for row in own.values()],
                "y": [row.lost_share for row in own.values()],
                "mode": "markers",
                "marker": {"color": colour, "symbol": symbol, "size": 10},
                "opacity": 0.85,
                "hovertext": [labels.hover_text(row) for row in own.values()],
                "hoverinfo": "text",
                "customdata": list(own),
            }
        )
    ring = {"color": SELECTED, "symbol": "circle-open", "size": 22, "line": {"width": 3}}
    data.append(
        {
            "type": "scatter",
            "x": [selected.tokens],
            "y": [selected.lost_share],
            "mode": "markers",
            "marker": ring,
            "showlegend": False,
            "hoverinfo": "skip",
        }
    )
    top = max(5 * LOSS_LIMIT, *(row.lost_share for row in rows))
    limit = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": LOSS_LIMIT, "y1": LOSS_LIMIT}
    layout: dict[str, object] = {
        "shapes": [limit | {"line": {"dash": "dot", "width": 1, "color": "#888"}}],
        "xaxis": _axis("Tokens for the group") | {"rangemode": "tozero"},
        "yaxis": _axis("Characters lost") | {"tickformat": ".0%", "range": [-top / 16, top * 1.08]},
    }
    return Figure(data=data, layout=layout | _FRAME)


def line_spread(results: Results, groups: Sequence[str]) -> Figure | None:
    """A box for each tokenizer and group: the quartiles, with whiskers out to the extremes."""
    if all(len(each[group].lines_by_tokens) < 2 for each in results.values() for group in groups):
        return None
    data: list[object] = []
    names = labels.shortened(groups, 32)
    for (group, label), colour in zip(names.items(), (SELECTED, "#8a92a6"), strict=False):
        boxes = [each[group] for each in results.values()]
        parts = {part: [box.quantile(share) for box in boxes] for part, share in _BOX_PARTS.items()}
        data.append(
            {
                "type": "box",
                "name": labels.escaped(label),
                "y": list(range(len(boxes))),
                "orientation": "h",
                "marker": {"color": colour},
                "hoverinfo": "x",
                **parts,
            }
        )
    ticks = [
        labels.escaped(label) + (" ⚠" if results[name][groups[0]].flagged else "")
        for name, label in labels.tokenizer_labels(results).items()
    ]
    layout: dict[str, object] = {
        "boxmode": "group",
        "xaxis": _axis("Tokens in a line") | {"rangemode": "tozero"},
        "yaxis": {
            "tickvals": list(range(len(ticks))),
            "ticktext": ticks,
            "autorange": "reversed",
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    }
    return Figure(data=data, layout=layout | _FRAME)


def _axis(title: str) -> dict[str, object]:
    return {"title": {"text": title}, "fixedrange": True}
