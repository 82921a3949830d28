"""Plots of what a vocabulary is made of."""

import plotly.graph_objects as go

from viz.analysis.vocabulary.index import Vocabulary

LONGEST_PLOTTED = 20
MOST_SCRIPTS = 12
_COLOUR = "#6f73e8"  # readable on the light theme and the dark one


def length_figure(vocabulary: Vocabulary) -> go.Figure:
    counts = vocabulary.length_counts
    longest = max(counts, default=1)
    bars = {str(length): counts[length] for length in range(1, min(longest, LONGEST_PLOTTED) + 1)}
    if longest > LONGEST_PLOTTED:
        longer = sum(count for length, count in counts.items() if length > LONGEST_PLOTTED)
        bars[f"{LONGEST_PLOTTED + 1}+"] = longer
    bar = go.Bar(x=list(bars), y=list(bars.values()), hovertemplate="%{x}: %{y:,} tokens")
    figure = _figure(bar)
    figure.update_xaxes(type="category", title="characters, with any leading space", tickangle=0)
    return figure


def script_figure(vocabulary: Vocabulary) -> go.Figure:
    ranked = vocabulary.script_counts.most_common()
    bars = dict(ranked if len(ranked) <= MOST_SCRIPTS + 1 else ranked[:MOST_SCRIPTS])
    if rest := ranked[len(bars) :]:
        bars[f"{len(rest)} others"] = sum(count for _, count in rest)
    bar = go.Bar(
        x=list(bars.values()),
        y=list(bars),
        orientation="h",
        texttemplate="%{x:,}",
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{y}: %{x:,} tokens",
    )
    figure = _figure(bar)
    figure.update_xaxes(visible=False, range=[0, max(bars.values(), default=1) * 1.2])
    figure.update_yaxes(type="category", autorange="reversed", dtick=1)
    return figure


def _figure(bar: go.Bar) -> go.Figure:
    bar.update(marker_color=_COLOUR, name="")
    figure = go.Figure(bar)
    figure.update_layout(height=300, margin={"l": 8, "r": 8, "t": 8, "b": 8})
    # So that a finger on a plot scrolls the page.
    return figure.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
