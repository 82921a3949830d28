"""A comparison on a text that needs no server, for `standalone.js`."""

from collections.abc import Mapping
from typing import TypedDict

from viz.core.pipeline import Pipeline
from viz.render.assets import offline_page
from viz.render.compare.text import TextComparison, TextView
from viz.render.compare.word import WordView, word_view

PLAYED_CHARACTERS = 2_000  # only the words this near the start can be taken apart


class Opening(TypedDict, total=False):
    """Where a saved comparison opens, as the parameters of a link."""

    at: int | None
    page: int
    show: str
    step: int | None
    predict: bool


class SavedComparison(TypedDict):
    view: TextView
    words: list[WordView]  # the first of the text, and the one that it opens on
    playedCharacters: int
    opening: Opening


def saved_comparison(
    pipelines: Mapping[str, Pipeline], text: str, opening: Opening | None = None
) -> SavedComparison:
    opening = opening or Opening()
    comparison = TextComparison(pipelines, text)
    words, at = [], 0
    while comparison.sides and at < min(len(text), PLAYED_CHARACTERS):
        words.append(word_view(comparison.sides, at))
        at = max(words[-1]["span"][1], at + 1)
    if (picked := opening.get("at")) is not None and (word := comparison.word(picked)):
        words.insert(0, word)
    return SavedComparison(
        view=comparison.view(), words=words, playedCharacters=PLAYED_CHARACTERS, opening=opening
    )


def comparison_html(pipelines: Mapping[str, Pipeline], text: str, opening: Opening) -> str:
    saved = saved_comparison(pipelines, text, opening)
    return offline_page("pages/compare/standalone.js", ", ".join(pipelines), saved)
