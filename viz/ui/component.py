"""Shows a view from `render/web` as a Streamlit component. `bridge.js` is the other half."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from viz.render.assets import bundle
from viz.render.tokens import View
from viz.ui.state import remembered, visit

T = TypeVar("T")


class Request:
    """The fields that a view has sent since the server last heard from it."""

    def __init__(self, fields: object = None) -> None:
        self._fields = fields if isinstance(fields, dict) else {}

    def __bool__(self) -> bool:
        return bool(self._fields)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str, kind: type[T]) -> T | None:
        """A field's value, or None where it is absent, null or of another type."""
        value = self._fields.get(name)
        if isinstance(value, str):
            value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return value if type(value) is kind else None


def take_request(key: str) -> Request:
    """What the user did in the component with this key. Each request is handed out once.

    Call it before `mount`, store what it says in the session, and build the view from the session.
    A field named `text` is the visitor's text on every page, and is stored here.
    """
    sent = (st.session_state.get(key) or {}).get("request")
    if not isinstance(sent, dict) or sent.get("id") == st.session_state.get(f"{key}-answered"):
        return Request()
    request = Request(sent.get("fields"))
    # A browser that outlived its last session says once which tokenizer it was on.
    if (tokenizer := request.get("resume", str)) and "resumed" not in st.session_state:
        st.session_state["resumed"] = True
        visit().tokenizer = tokenizer
        st.rerun()
    if (text := request.get("text", str)) is not None:
        visit().typed = text
    st.session_state[f"{key}-answered"] = sent.get("id")
    return request


@cache
def _component(module: str) -> Callable[..., Any]:
    js, css = bundle("bridge", module)
    js += f'\nexport default modules.bridge.connect(modules["{module}"].create);'
    return st.components.v2.component(f"tokentrace-{module}", js=js, css=css, isolate_styles=False)


def mount(module: str, key: str, view: View) -> None:
    """Draw `view` with the `create` function of `render/web/<module>.js`."""
    take_request(key)  # a view that sends nothing of its own may still bring the bridge's fields
    session = remembered("session-token", lambda: uuid4().hex)
    message = {
        "session": session,
        "tokenizer": visit().tokenizer,
        "jumps": visit().jumps,
        "view": view,
        "answered": st.session_state.get(f"{key}-answered"),
    }
    # As bytes: Streamlit would import pandas to look through a dict.
    data = json.dumps(message, separators=(",", ":"), check_circular=False).encode()
    _component(module)(key=key, data=data, on_request_change=lambda: None)
