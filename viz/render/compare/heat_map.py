"""A corpus comparison as a heat map. A cell's point has its row's index as `customdata`."""

import math
from collections.abc import Sequence

from viz.analysis.compare.measures import Row, ratio
from viz.analysis.compare.totals import LOSS_LIMIT
from viz.render.compare import labels
from viz.render.figures import Figure

SELECTED = "#6d66e8"
NO_MARGIN = {"l": 0, "r": 0, "t": 0, "b": 0}

# These read on a light page and on a dark one.
_CHEAP_TO_DEAR = ("#5b95d2", "#9cc3e6", "#f3efe4", "#f4b266", "#e07a48")
_FLAGGED, _UNSURE, _INK = "#6b2530", "#c9ccd4", "#1b2130"
_MOST_WIDE_COLUMNS = 4
# The characters on one line of a name, and the most pixels that a character takes on average.
_TOKENIZER_LINE, _GROUP_LINE, _CHARACTER_WIDTH = 11, 14, 7


def heat_map(rows: Sequence[Row], selected: Row, reference: str | None) -> Figure:
    """Premiums, or with a `reference`, each tokenizer's tokens relative to that one's."""
    tokenizers = list(dict.fromkeys(row.tokenizer for row in rows))
    groups = list(dict.fromkeys(row.group for row in rows))
    values, unsure = cell_values(rows, reference)
    # The axes count from 0 and only their labels are names, so a group named 007 stays a name.
    place = {
        "x": [tokenizers.index(row.tokenizer) for row in rows],
        "y": [groups.index(row.group) for row in rows],
    }

    def layer(z: Sequence[float | None], colours: Sequence[str], reach: float) -> object:
        scale = [[index / (len(colours) - 1), colour] for index, colour in enumerate(colours)]
        look = {"xgap": 3, "ygap": 3, "hoverinfo": "skip", "showscale": False}
        return (
            {"type": "heatmap", "z": z, "zmin": -reach, "zmax": reach, "colorscale": scale}
            | look
            | place
        )

    doublings = [math.log2(value) if value > 0 else 0 for value in values]
    # A heat map's cells cannot be selected, so each has a point, which also carries its text.
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "marker": {"color": "rgba(0,0,0,0)", "size": 24},
        "text": [
            _cell_text(*cell, len(tokenizers)) for cell in zip(rows, values, unsure, strict=True)
        ],
        "textfont": {"color": ["#ffffff" if row.flagged else _INK for row in rows], "size": 12},
        "hovertext": [labels.hover_text(row) for row in rows],
        "hoverinfo": "text",
        "customdata": list(range(len(rows))),
    }
    data = [
        layer(doublings, _CHEAP_TO_DEAR, 3 if reference is None else 1.5),
        layer([1 if doubt else None for doubt in unsure], [_UNSURE] * 2, 1),
        layer([1 if row.flagged else None for row in rows], [_FLAGGED] * 2, 1),
        points | place,
    ]
    return Figure(data=data, layout=_layout(tokenizers, groups, selected))


def least_width(tokenizers: Sequence[str], groups: Sequence[str]) -> int:
    """In pixels. In any less, the tokenizers' names would overlap."""
    longest_group = min(max(map(len, groups)), _GROUP_LINE)
    return _CHARACTER_WIDTH * (longest_group + (_TOKENIZER_LINE + 1) * len(tokenizers))


def cell_values(rows: Sequence[Row], reference: str | None) -> tuple[list[float], list[bool]]:
    """Each cell's ratio, and whether what it is a ratio to was flagged."""
    if reference is None:
        return [row.premium for row in rows], [row.baseline_flagged for row in rows]
    base = {row.group: row for row in rows if row.tokenizer == reference}
    values = [ratio(row.tokens, base[row.group].tokens) for row in rows]
    return values, [base[row.group].flagged for row in rows]


def _cell_text(row: Row, value: float, unsure: bool, columns: int) -> str:
    roomy = columns <= _MOST_WIDE_COLUMNS
    if row.lost_share > LOSS_LIMIT:
        below = f"⚠ {labels.percent(row.lost_share)} lost"
    elif row.flagged:
        below = "⚠ strips marks" if roomy else "⚠ marks"
    else:
        below = f"{'★ ' if columns > 1 and row.best else ''}{row.tokens:,}"
    return f"<b>{labels.times(value)}{' ?' if unsure and not row.flagged else ''}</b><br>{below}"


def _layout(tokenizers: list[str], groups: list[str], selected: Row) -> dict[str, object]:
    x, y = tokenizers.index(selected.tokenizer), groups.index(selected.group)
    outline = {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
    axis = {"showgrid": False, "zeroline": False, "fixedrange": True, "ticks": ""}
    return {
        "shapes": [{"type": "rect", "line": {"color": SELECTED, "width": 3.5}} | outline],
        "xaxis": axis
        | {
            "tickvals": list(range(len(tokenizers))),
            "ticktext": [
                labels.stacked(n, _TOKENIZER_LINE)
                for n in labels.tokenizer_labels(tokenizers).values()
            ],
            "range": [-0.52, len(tokenizers) - 0.48],
            "side": "top",
            "tickangle": 0,
            "tickfont": {"size": 12},
            "ticklabeloverflow": "allow",
        },
        "yaxis": axis
        | {
            "tickvals": list(range(len(groups))),
            "ticktext": [
                labels.stacked(n, _GROUP_LINE) for n in labels.shortened(groups, 32).values()
            ],
            "range": [len(groups) - 0.4, -0.6],
        },
        "height": 70 + 38 * len(groups),
        "margin": NO_MARGIN,
        "hovermode": "closest",
        "hoverdistance": -1,
    }
