"""The least that a live Streamlit component can do: send a text, and show it when it comes back."""

from pathlib import Path

import streamlit as st

echo = st.components.v2.component(
    "echo",
    html="<textarea></textarea><p id='echo'></p>",
    js=Path(__file__).with_name("echo.js").read_text(),
    isolate_styles=False,
)


@st.fragment
def live():
    text = (st.session_state.get("echo") or {}).get("text") or ""
    echo(key="echo", data=text, on_text_change=lambda: None)


live()
