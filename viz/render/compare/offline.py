"""A comparison on a text as one HTML page that needs no server, for `standalone.js`."""

from collections.abc import Mapping
from typing import TypedDict

from viz.core.pipeline import Pipeline
from viz.render.assets import offline_page
from viz.render.compare.text import PAGE, TextComparison, TextView
from viz.render.compare.word import WordView, word_view
from viz.render.packing import packed

MOST_PAGES = 5


class Opening(TypedDict):
    """Where the saved page opens."""

    at: int | None
    page: int
    show: str
    step: int | None
    predict: bool


class SavedPage(TypedDict):
    view: TextView
    words: list[WordView]  # every word on it, in order


def comparison_html(pipelines: Mapping[str, Pipeline], text: str, opening: Opening) -> str:
    whole = TextComparison(pipelines, text)
    shown = TextComparison(pipelines, text[: MOST_PAGES * PAGE])
    pages = []
    for page in range(shown.pages):
        view = shown.view(page)
        view["totals"] = whole.totals() if whole.refusals == shown.refusals else view["totals"]
        words: list[WordView] = []
        at, end = view["start"], view["start"] + len(view["excerpt"])
        while shown.sides and at < end:
            words.append(word_view(shown.sides, at))
            at = max(words[-1]["span"][1], at + 1)
        pages.append(packed(SavedPage(view=view, words=words)))
    data = {"pages": pages, "allPages": whole.pages, "pageSize": PAGE, "opening": opening}
    return offline_page("pages/compare/standalone.js", ", ".join(pipelines), data)
