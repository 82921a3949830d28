"""Compare as files: settings, vocabularies and ids."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from viz.core.pipeline import Pipeline
from viz.render.compare_files import FileComparison
from viz.render.spreadsheet import to_csv
from viz.ui import links
from viz.ui.component import mount, take_request
from viz.ui.pages.compare_state import CompareState

_KEY = "compare-files"


def show(state: CompareState, pipelines: dict[str, Pipeline], toolbar: DeltaGenerator) -> None:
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

    with toolbar:
        links.share_menu(state.link({"focus": focus, "before": pair[0], "after": pair[1]}))
    mount("compare-files", _KEY, comparison.view(focus, pair, state.token_page, state.change_page))
    with st.container(horizontal=True):
        st.download_button(
            "Download the tokens that only one has",
            lambda: to_csv(comparison.own_token_rows()).encode("utf-8-sig"),
            "own-tokens.csv",
            "text/csv",
            on_click="ignore",
        )
        st.download_button(
            "Download the ids that changed",
            lambda: to_csv(comparison.id_change_rows(pair)).encode("utf-8-sig"),
            "changed-ids.csv",
            "text/csv",
            on_click="ignore",
        )
