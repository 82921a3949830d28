"""Streamlit reads Markdown in most labels and messages. Users' text must not be read that way."""

import html
from typing import Literal

import streamlit as st


def notice(message: str, tone: Literal["error", "warning", "note"] = "error") -> None:
    """A message that may quote a user's text or file."""
    role = "alert" if tone == "error" else "status"
    st.html(f'<p class="tt-message tt-message-{tone}" role="{role}">{html.escape(message)}</p>')


def caption(text: str) -> None:
    """Small print that may quote a user's text or file."""
    st.html(f'<p class="tt-small-print">{html.escape(text)}</p>')
