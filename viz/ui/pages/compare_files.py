"""Compare as files: settings, vocabularies and ids."""

import streamlit as st

from viz.core.pipeline import Pipeline
from viz.render.compare_files import FileComparison
from viz.render.spreadsheet import to_csv
from viz.ui import links, widgets
from viz.ui.component import mount, take_request
from viz.ui.pages.compare_state import CompareState

_KEY = "compare-files"


def show(state: CompareState, pipelines: dict[str, Pipeline]) -> None:
    request = take_request(_KEY)
    for name in ("focus", "before", "after"):
        if name in request:
            setattr(state, name, request.get(name, str))
    for name in ("token_page", "change_page"):
        if name in request:
            setattr(state, name, request.get(name, int) or 0)

    with st.spinner("Reading the vocabularies"):
        comparison = state.kept(
            "files", tuple(pipelines.items()), lambda: FileComparison(pipelines)
        )
    focus = state.focus if state.focus in pipelines else next(iter(pipelines))
    pair = comparison.closest_pair()
    if state.before in pipelines and state.after in pipelines:
        pair = (state.before, state.after)

    with widgets.row():
        with widgets.row():
            widgets.download_csv(
                "Tokens that only one has",
                "own-tokens.csv",
                lambda: to_csv(comparison.own_token_rows()),
            )
            widgets.download_csv(
                "Ids that changed",
                "changed-ids.csv",
                lambda: to_csv(comparison.id_change_rows(pair)),
            )
        links.share_menu(state.link({"focus": focus, "before": pair[0], "after": pair[1]}))
    mount("compare-files", _KEY, comparison.view(focus, pair, state.token_page, state.change_page))
