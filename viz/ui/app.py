"""The frame round every page."""

from importlib.resources import files

import streamlit as st

from viz.ui import links
from viz.ui.navigation import PAGES, page

_HERE = files("viz.ui")
_STYLE = f"<style>{(_HERE / 'app.css').read_text('utf-8')}</style>"


def main() -> None:
    # An emoji here, and the logo in CSS: for any image Streamlit loads NumPy and Pillow first.
    st.set_page_config(page_title="tokentrace", page_icon="🧩", layout="wide")
    st.html(_STYLE)
    links.receive()
    st.navigation([page(name) for name in PAGES], position="top").run()
