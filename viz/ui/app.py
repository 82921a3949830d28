"""The frame round every page."""

from importlib.resources import files

import streamlit as st

from viz.ui import links, shelf
from viz.ui.navigation import PAGES, page
from viz.ui.state import begin_visit

_HERE = files("viz.ui")
_STYLE = f"<style>{(_HERE / 'app.css').read_text('utf-8')}</style>"
_SCRIPT = f"<script>{(_HERE / 'fields.js').read_text('utf-8')}</script>"


def main() -> None:
    # An emoji here, and the logo in CSS: for any image Streamlit loads NumPy and Pillow first,
    # and with no icon at all it fetches the page's own from another host.
    st.set_page_config(page_title="tokentrace", page_icon="🧩", layout="wide")
    st.html(_STYLE)
    st.html(_SCRIPT, unsafe_allow_javascript=True)
    begin_visit(shelf.first_name())
    links.receive()
    st.navigation([page(name) for name in PAGES], position="top").run()
