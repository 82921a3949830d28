"""The Streamlit script. It mounts the browser code, which then asks `routes.py` for each view."""

from importlib.resources import files

import streamlit as st

from viz.pages import PAGES
from viz.render.assets import forget_if_edited, imports_of, version

_HERE = files("viz.ui")
_STYLE = f"<style>{(_HERE / 'app.css').read_text('utf-8')}</style>"
_MOUNT = (_HERE / "mount.js").read_text("utf-8")


def main() -> None:
    # An emoji here, and the logo in CSS: for any image Streamlit loads NumPy and Pillow first,
    # and with no icon at all it fetches the page's own from another host.
    st.set_page_config(page_title="tokentrace", page_icon="🧩", layout="wide")
    st.html(_STYLE)
    forget_if_edited()
    # Each page's modules, as text: Streamlit would import pandas to look through a list.
    data = {"version": version()}
    for page in PAGES:
        data[page] = " ".join(imports_of("shell/main.js", f"pages/{page}/page.js"))
    st.components.v2.component("tokentrace", js=_MOUNT, isolate_styles=False)(key="app", data=data)
