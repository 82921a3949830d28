"""Streamlit's parts, made to match our own components. `app.css` has their styles."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.ui import literal


def row() -> DeltaGenerator:
    """A line of controls."""
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def card(title: str, about: str = "") -> DeltaGenerator:
    """A panel with a heading. `title` is Markdown, so never a user's text; `about` may be."""
    panel = st.container(key=f"card-{title.replace(' ', '-')}", gap="xsmall", height="stretch")
    with panel:
        st.header(title, anchor=False)
        if about:
            literal.caption(about)
    return panel


def chart(figure: Any, alt: str, **options: Any) -> None:
    """A Plotly figure on a card."""
    figure.update_layout(paper_bgcolor="rgba(0,0,0,0)", plot_bgcolor="rgba(0,0,0,0)")
    st.plotly_chart(figure, alt=alt, config={"displayModeBar": False}, **options)


def upload_corpus(
    page: str, about: str, most_bytes: int, use: Callable[[str, bytes], None]
) -> None:
    """`use` is given a file's name and content. If it refuses them, the box says why."""
    taken = st.session_state.get(f"{page}-uploads", 0)
    key = f"{page}-upload-{taken}"  # a new key closes and empties the box

    def receive() -> None:
        if file := st.session_state.get(key):
            try:
                use(file.name, file.getvalue())
                st.session_state[f"{page}-uploads"] = taken + 1
            except TokenizerError as error:
                st.session_state[f"{page}-refusal"] = str(error)

    with st.popover("Upload a corpus", icon=":material/upload:", key=f"{key}-menu"):
        st.file_uploader(about, key=key, on_change=receive, max_upload_size=most_bytes // 2**20)
        if refusal := st.session_state.pop(f"{page}-refusal", None):
            literal.notice(refusal)


def download_tokenizer(loaded: Loaded | None) -> None:
    st.download_button(
        "Download",
        loaded.to_json if loaded else "",  # only called on a click
        file_name="tokenizer.json",
        mime="application/json",
        on_click="ignore",
        icon=":material/download:",
        help="A tokenizer.json that gives the same ids in Hugging Face's library",
        disabled=not loaded,
    )


def download_csv(label: str, file_name: str, content: Callable[[], str]) -> None:
    """`content` is only called on a click. Excel needs the byte-order mark to read UTF-8."""
    st.download_button(
        label,
        lambda: content().encode("utf-8-sig"),
        file_name,
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
