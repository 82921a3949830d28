"""The tokenizer picker, with what the chosen tokenizer's file left unsaid and its download."""

from collections.abc import Callable

import streamlit as st

from viz.analysis.summary import summary
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED
from viz.loading.well_known import WELL_KNOWN
from viz.ui import literal, shelf, widgets
from viz.ui.adding import add_button
from viz.ui.fetching import fetch
from viz.ui.state import visit

_PLACEHOLDER = "Choose, or type a Hub id"
_LAST_GOOD = "picker-last-good"


def pick_one() -> Loaded:
    """Draw the picker for `visit().tokenizer`. One that fails to load gives way to the last."""

    def choose() -> None:
        visit().tokenizer = st.session_state["picker"] or visit().tokenizer

    def use(names: list[str]) -> None:
        visit().tokenizer = names[0]

    # One container, so that a message that comes and goes does not move the page's elements.
    with st.container(gap="xsmall"):
        row = widgets.row()
        loaded = _first_that_loads(visit().tokenizer, st.session_state.get(_LAST_GOOD))
        name = visit().tokenizer = loaded.name
        st.session_state["picker"] = st.session_state[_LAST_GOOD] = name
        with row:
            st.selectbox(
                "Tokenizer",
                shelf.names(),
                key="picker",
                on_change=choose,
                accept_new_options=True,
                placeholder=_PLACEHOLDER,
                label_visibility="collapsed",
                width=310,
            )
            add_button(use)
            widgets.download_tokenizer(loaded)
            if loaded.assumptions:
                _assumptions_menu(loaded)
            about = BUNDLED[name].description if name in BUNDLED else WELL_KNOWN.get(name)
            literal.caption(summary(loaded.pipeline) + (f". {about}" if about else ""))
        if loaded.notes:
            literal.caption(f"Notes: {' '.join(loaded.notes)}")
    return loaded


def pick_many(chosen: list[str], most: int, beside: Callable[[], None]) -> dict[str, Loaded]:
    """Draw a picker for several tokenizers. It keeps `chosen`, a remembered list, up to date.

    `beside` draws the rest of the picker's row.
    """

    def choose() -> None:
        chosen[:] = st.session_state["picker-many"]

    def use(names: list[str]) -> None:
        chosen[:] = [*(name for name in chosen if name not in names), *names][-most:]

    picked: dict[str, Loaded] = {}
    with st.container(gap="xsmall"):
        row = widgets.row()
        for name in chosen[:most]:
            if loaded := _try(name):
                picked[loaded.name] = loaded
        chosen[:] = st.session_state["picker-many"] = list(picked)
        with row:
            st.multiselect(
                "Tokenizers",
                list(dict.fromkeys([*shelf.names(), *chosen])),
                key="picker-many",
                on_change=choose,
                max_selections=most,
                accept_new_options=True,
                placeholder=_PLACEHOLDER,
                label_visibility="collapsed",
                select_all=False,
                wrap=True,
            )
            add_button(use)
            beside()
        for name, loaded in picked.items():
            if loaded.notes and name not in BUNDLED:
                literal.caption(f"Notes on {name}: {' '.join(loaded.notes)}")
    return picked


def _try(name: str) -> Loaded | None:
    try:
        return fetch(name)
    except TokenizerError as error:
        literal.notice(str(error))
        return None


def _first_that_loads(wanted: str, previous: str | None) -> Loaded:
    loaded = _try(wanted) or (_try(previous) if previous and previous != wanted else None)
    return loaded or shelf.get(shelf.first_name())


def _assumptions_menu(loaded: Loaded) -> None:
    def change(key: str) -> None:
        visit().tokenizer = shelf.reassume(loaded, key, st.session_state[f"assume-{key}"])

    with st.popover("Assumptions", icon=":material/tune:"):
        for assumption in loaded.assumptions:
            key = f"assume-{assumption.key}"
            st.session_state[key] = assumption.answer
            st.selectbox(
                assumption.question[0].upper() + assumption.question[1:],
                assumption.options,
                format_func=assumption.options.__getitem__,
                key=key,
                on_change=change,
                args=(assumption.key,),
                width=380,
            )
