"""The frame round every page."""

from importlib.resources import files

import streamlit as st

from viz.ui import links
from viz.ui.navigation import PAGES, page

_HERE = files("viz.ui")
_STYLE = f"<style>{(_HERE / 'app.css').read_text('utf-8')}</style>"
_ICON = (_HERE / "icon.svg").read_text("utf-8")
_LOGO = (_HERE / "logo.svg").read_text("utf-8")


def main() -> None:
    st.set_page_config(page_title="tokentrace", page_icon=_ICON, layout="wide")
    st.logo(_LOGO)
    st.html(_STYLE)
    links.receive()
    st.navigation([page(name) for name in PAGES], position="top").run()
