"""The tokenizer picker."""

import streamlit as st

from viz.analysis.summary import summary
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.ui import literal, shelf
from viz.ui.state import visit


def pick_one() -> Loaded:
    """Draw the picker for `visit().tokenizer`. One that fails to load gives way to the default."""
    try:
        loaded = shelf.get(visit().tokenizer)
    except TokenizerError as error:
        literal.notice(str(error))
        visit().tokenizer = DEFAULT
        loaded = shelf.get(DEFAULT)

    def choose() -> None:
        visit().tokenizer = st.session_state["picker"]

    name = st.session_state["picker"] = visit().tokenizer
    with st.container(horizontal=True, vertical_alignment="center"):
        options = list(dict.fromkeys([*shelf.names(), name]))
        st.selectbox(
            "Tokenizer",
            options,
            key="picker",
            on_change=choose,
            label_visibility="collapsed",
            width=300,
        )
        about = f". {BUNDLED[name].description}" if name in BUNDLED else ""
        literal.caption(summary(loaded.pipeline) + about)
    return loaded


def pick_many(chosen: list[str], most: int) -> dict[str, Loaded]:
    """Draw a picker for several tokenizers. It keeps `chosen`, a remembered list, up to date."""

    def choose() -> None:
        chosen[:] = st.session_state["picker-many"]

    loaded = {}
    for name in chosen[:most]:
        try:
            loaded[name] = shelf.get(name)
        except TokenizerError as error:
            literal.notice(str(error))
    chosen[:] = st.session_state["picker-many"] = list(loaded)
    options = list(dict.fromkeys([*shelf.names(), *chosen]))
    st.multiselect(
        "Tokenizers",
        options,
        key="picker-many",
        on_change=choose,
        max_selections=most,
        label_visibility="collapsed",
    )
    return loaded
