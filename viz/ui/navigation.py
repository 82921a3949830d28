"""The app's pages. A page's module is imported when it is first shown, to keep the start quick."""

from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

# The name of each page's module, which is also its address, then its title and icon.
PAGES = {
    "explore": ("Explore", ":material/search:"),
    "compare": ("Compare", ":material/compare_arrows:"),
    "train": ("Train", ":material/school:"),
    "vocabulary": ("Vocabulary", ":material/menu_book:"),
    "checkup": ("Check-up", ":material/stethoscope:"),
    "tour": ("Tour", ":material/signpost:"),
}


def page(name: str) -> StreamlitPage:
    def show() -> None:
        import_module(f"viz.ui.pages.{name}").show()

    title, icon = PAGES[name]
    return st.Page(show, title=title, icon=icon, url_path=name, default=name == "explore")
