"""Plots of what a vocabulary is made of."""

from viz.analysis.vocabulary.index import Vocabulary
from viz.render.figures import Figure

LONGEST_PLOTTED = 20
MOST_SCRIPTS = 12


def length_figure(vocabulary: Vocabulary) -> Figure:
    counts = vocabulary.length_counts
    longest = max(counts, default=1)
    bars = {str(length): counts[length] for length in range(1, min(longest, LONGEST_PLOTTED) + 1)}
    if longest > LONGEST_PLOTTED:
        longer = sum(count for length, count in counts.items() if length > LONGEST_PLOTTED)
        bars[f"{LONGEST_PLOTTED + 1}+"] = longer
    title = {"text": "characters, with any leading space"}
    return _bar_chart(
        {"x": list(bars), "y": list(bars.values()), "hovertemplate": "%{x}: %{y:,} tokens"},
        {"type": "category", "title": title, "tickangle": 0},
        {"title": {"text": "tokens"}},
    )


def script_figure(vocabulary: Vocabulary) -> Figure:
    ranked = vocabulary.script_counts.most_common()
    bars = dict(ranked if len(ranked) <= MOST_SCRIPTS + 1 else ranked[:MOST_SCRIPTS])
    if rest := ranked[len(bars) :]:
        bars[f"{len(rest)} others"] = sum(count for _, count in rest)
    return _bar_chart(
        {
            "x": list(bars.values()),
            "y": list(bars),
            "orientation": "h",
            "texttemplate": "%{x:,}",
            "textposition": "outside",
            "cliponaxis": False,
            "hovertemplate": "%{y}: %{x:,} tokens",
        },
        {"visible": False, "range": [0, max(bars.values(), default=1) * 1.2]},
        {"type": "category", "autorange": "reversed", "dtick": 1},
    )


def _bar_chart(bars: dict[str, object], x: dict[str, object], y: dict[str, object]) -> Figure:
    fixed: dict[str, object] = {"fixedrange": True}  # so that a finger on a plot scrolls the page
    return {
        "data": [{"type": "bar", "name": "", **bars}],
        "layout": {
            "height": 300,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "xaxis": x | fixed,
            "yaxis": y | fixed,
        },
    }
