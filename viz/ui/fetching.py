"""Taking a tokenizer from the shelf, with a progress bar if it has to be downloaded."""

import streamlit as st

from viz.loading import Loaded
from viz.loading.hub_address import Progress
from viz.ui import literal, shelf


def fetch(name: str) -> Loaded:
    place = st.empty()

    def show(progress: Progress) -> None:
        with place.container():
            literal.caption(_describe(name, progress))
            st.progress(min(progress.done / progress.total, 1.0) if progress.total else 0.0)

    try:
        return shelf.get(name, show)
    finally:
        place.empty()


def _describe(name: str, progress: Progress) -> str:
    if not progress.file:
        return f"Asking the Hugging Face Hub for {name}…"
    size = f" of {progress.total / 2**20:.1f}" if progress.total else ""
    return f"Downloading {progress.file} from {name}: {progress.done / 2**20:.1f}{size} MB"
