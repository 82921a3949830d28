"""The Compare page: the picker, and the choice between its three views."""

import streamlit as st

from viz.ui import links, literal
from viz.ui.pages import compare_corpus, compare_files, compare_text
from viz.ui.pages.compare_state import MOST_TOKENIZERS, VIEWS, CompareState
from viz.ui.picker import pick_many
from viz.ui.state import remembered


def show() -> None:
    state = remembered("compare", CompareState)
    state.take_in_tokenizer()
    if link := links.take_link():
        state.restore(link)
    picked = pick_many(state.names, MOST_TOKENIZERS, lambda: _choose_view(state))
    state.hand_on_tokenizer()
    pipelines = {name: loaded.pipeline for name, loaded in picked.items()}

    # One container, so that a note that comes and goes does not rebuild the view below it.
    with st.container(key="compare-notes", gap="xsmall"):
        # On a corpus, one tokenizer is enough: it is then the groups that are compared.
        if len(pipelines) < (1 if state.view == "corpus" else 2):
            literal.notice(
                f"Pick 2 to {MOST_TOKENIZERS} tokenizers to see them side by side.", "note"
            )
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
        compare_corpus.show(state, pipelines)
    elif len(pipelines) > 1:
        compare_files.show(state, pipelines)


def _choose_view(state: CompareState) -> None:
    key = "compare-view"

    def choose() -> None:
        state.view = st.session_state[key]

    st.session_state[key] = state.view
    st.segmented_control(
        "Compare",
        VIEWS,
        format_func=VIEWS.__getitem__,
        key=key,
        on_change=choose,
        required=True,
        label_visibility="collapsed",
    )
