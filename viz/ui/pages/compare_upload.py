"""The corpus to compare on: the sample, or an upload and its columns."""

import streamlit as st

from viz.ui import widgets
from viz.ui.pages.compare_old_corpus import (
    MAX_BYTES,
    Corpus,
    group_table,
    sample_corpus,
    usual_columns,
)
from viz.ui.pages.compare_old_table import Table, read_table
from viz.ui.pages.compare_state import CompareState


def choose_corpus(state: CompareState) -> Corpus:
    """Draw the upload box and the choice of columns, and return the corpus that they give."""

    def use(name: str, data: bytes) -> None:
        state.set_upload(read_table(data, name))

    def take_back() -> None:
        state.upload, state.set_aside = state.set_aside, None

    about = "A text, read line by line, or a table as CSV, TSV or JSON Lines"
    widgets.upload_corpus("compare", about, MAX_BYTES, use)
    if table := state.upload:
        st.button("Back to the sample", on_click=state.set_upload_aside)
    elif state.set_aside:
        st.button("Back to your corpus", on_click=take_back)
    if table is None:
        return sample_corpus()
    if len(table.columns) > 1:
        _choose_columns(state, table)
    return state.kept("corpus", (table, state.columns), lambda: group_table(table, *state.columns))


def _choose_columns(state: CompareState, table: Table) -> None:
    keys = ("compare-text-column", "compare-group-column")

    def choose() -> None:
        text, group = (st.session_state.get(key) or None for key in keys)
        state.columns = text, group if text and group != text else None

    def select(label: str, key: str, columns: list[str], chosen: str | None, none: str) -> None:
        st.session_state[key] = chosen or ""
        st.selectbox(
            label,
            columns,
            format_func=lambda name: f"{label}: {name or none}",
            key=key,
            on_change=choose,
            label_visibility="collapsed",
            width=230,
        )

    text, group = state.columns
    # A table with a column called `text` is never read as a column for each group.
    each = [] if usual_columns(table)[0] else [""]
    select("Text", keys[0], [*each, *table.columns], text, "each column")
    if text:
        others = [column for column in table.columns if column != text]
        select("Grouped by", keys[1], ["", *others], group, "nothing")
