"""What a run gives besides its steps: the curve of tokens against size, and the new tokens."""

import html
from typing import TypedDict

from viz.analysis.training.bpe.extension import Extension
from viz.analysis.training.history import History
from viz.analysis.training.size_curve import SizeCurve
from viz.render.figures import Figure
from viz.render.train.tokens import TokenTable, TrainToken

MOST_NEW_TOKENS = 500
MOST_OLD_PIECES = 24
_MOST_POINTS = 400
_DASHES = ("solid", "dash")


class NewTokenRow(TypedDict):
    token: TrainToken
    pieces: list[TrainToken]
    piecesLeftOut: int


class NewTokens(TypedDict):
    base: str
    oldRows: int
    rows: int
    listed: list[NewTokenRow]


class Sizes(TypedDict):
    figure: Figure
    findings: list[str]


def new_tokens_view(run: Extension, history: History) -> NewTokens:
    describe, token_of = TokenTable(history).describe, history.model.token_of
    listed = [
        NewTokenRow(
            token=describe(new.token),
            pieces=[describe(token_of[piece]) for piece in new.pieces[:MOST_OLD_PIECES]],
            piecesLeftOut=max(len(new.pieces) - MOST_OLD_PIECES, 0),
        )
        for new in run.new_tokens[:MOST_NEW_TOKENS]
    ]
    return NewTokens(
        base=run.base.name, oldRows=run.old_rows, rows=run.embedding_rows, listed=listed
    )


def sizes_view(curves: list[SizeCurve]) -> Sizes:
    """The first curve is that of the text which the run is meant to shorten."""
    curves = [curve for curve in curves if curve.floor]
    if not curves:
        return Sizes(figure=_figure([]), findings=["There is no text to measure on."])
    findings = [*map(_finding, curves), *filter(None, [curves[0].note])]
    return Sizes(figure=_figure(curves), findings=findings)


def _finding(curve: SizeCurve) -> str:
    (first_size, _, before), (last_size, _, after) = curve.points[0], curve.points[-1]
    if before == after:
        change = f"{before:,} tokens at both"
    else:
        change = f"from {before:,} tokens to {after:,} ({after / before - 1:+.0%}) between"
    finding = f"{curve.group}: {change} sizes {first_size:,} and {last_size:,}."
    if curve.lost:
        finding += f" It is unknown or dropped in {curve.lost:,} places, whatever the size."
    return finding


def _figure(curves: list[SizeCurve]) -> Figure:
    lines: list[object] = []
    for curve, dash in zip(curves, _DASHES, strict=False):
        points = [*curve.points[: -1 : len(curve.points) // _MOST_POINTS + 1], curve.points[-1]]
        sizes, steps, tokens = zip(*points, strict=True)
        lines.append(
            {
                "type": "scatter",
                "mode": "lines" if len(points) > 1 else "markers",
                "name": html.escape(curve.group),
                "x": sizes,
                "y": tokens,
                "customdata": steps,
                "line": {"shape": "hv", "width": 2.5, "dash": dash},
                "hovertemplate": "%{y:,} tokens at size %{x:,} (step %{customdata:,})",
            }
        )
    layout: dict[str, object] = {
        "height": 340,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "xaxis": {"title": {"text": "Vocabulary size"}, "tickformat": ",d"},
        "yaxis": {"title": {"text": "Tokens"}, "rangemode": "tozero", "tickformat": ",d"},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1.1},
    }
    return Figure(data=lines, layout=layout)
