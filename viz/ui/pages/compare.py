"""The Compare page: the picker, and the choice between its three views."""

import streamlit as st

from viz.ui import links, literal
from viz.ui.pages import compare_corpus, compare_files, compare_text
from viz.ui.pages.compare_state import VIEWS, CompareState
from viz.ui.picker import pick_many
from viz.ui.state import remembered

MOST_TOKENIZERS = 6


def show() -> None:
    state = remembered("compare", CompareState)
    if link := links.take_link():
        state.restore(link)

    def choose_view() -> None:
        state.view = st.session_state["compare-view"]

    pipelines = {
        name: loaded.pipeline for name, loaded in pick_many(state.names, MOST_TOKENIZERS).items()
    }
    st.session_state["compare-view"] = state.view
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    toolbar.segmented_control(
        "Compare",
        VIEWS,
        format_func=VIEWS.__getitem__,
        key="compare-view",
        on_change=choose_view,
        required=True,
        label_visibility="collapsed",
    )
    if len(pipelines) < 2:
        literal.notice(f"Pick 2 to {MOST_TOKENIZERS} tokenizers to see them side by side.", "note")
    limited = [name for name, each in pipelines.items() if each.truncation or each.padding]
    if limited and state.view != "files":
        literal.notice(
            f"The truncation and padding set in {', '.join(limited)} are ignored here, "
            "so that all of the text is counted.",
            "note",
        )

    if state.view == "text" and pipelines:
        compare_text.show(state, pipelines)
    elif state.view == "corpus" and pipelines:
        compare_corpus.show(state, pipelines, toolbar)
    elif len(pipelines) > 1:
        compare_files.show(state, pipelines, toolbar)
