"""How a group's lines differ in length, which the heat map's totals cannot tell."""

from collections.abc import Sequence

from viz.analysis.compare.totals import Results
from viz.render.compare import labels
from viz.render.compare.heat_map import NO_MARGIN, SELECTED
from viz.render.figures import Figure

_BOX_PARTS = {"lowerfence": 0, "q1": 0.25, "median": 0.5, "q3": 0.75, "upperfence": 1}
_FRAME = {
    "height": 260,
    "margin": NO_MARGIN,
    "showlegend": True,
    "legend": {"orientation": "h", "yref": "container", "yanchor": "top", "y": 1},
}


def line_spread(results: Results, groups: Sequence[str]) -> Figure | None:
    """A box for each tokenizer and group: the quartiles, with whiskers out to the extremes.

    None if no group has lines of more than one length.
    """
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
        for name, label in labels.tokenizer_labels(results, 20).items()
    ]
    layout: dict[str, object] = {
        "boxmode": "group",
        "xaxis": {"title": {"text": "Tokens in a line"}, "fixedrange": True, "rangemode": "tozero"},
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
