"""For `streamlit run app.py`. The `tokentrace` command starts the same app."""

import streamlit as st

from viz.ui.app import main
from viz.ui.routes import serving

app = st.App(main, **serving())
