"""The Streamlit component that `viz.show` mounts. Its browser side is `web/embed/component.js`."""

import hashlib
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey
from streamlit.runtime.scriptrunner import get_script_run_ctx

from viz.api import SelectedToken
from viz.render.assets import inline, packed_code
from viz.render.embedded import View
from viz.render.packing import packed

_CODE_SENT = "tokentrace_code_sent"  # in the session's state: the stamps of what has been sent


def is_running() -> bool:
    return get_script_run_ctx(suppress_warning=True) is not None


def mount(view: View, key: str | None, place: str) -> SelectedToken | None:
    """`place` is where in the script it was asked for."""
    code, content = packed_code(view.entry), packed(view.data)
    data = {"codeStamp": _stamp(code), "viewStamp": _stamp(view.entry + content), "view": content}
    sent: set[str] = st.session_state.setdefault(_CODE_SENT, set())
    if data["codeStamp"] not in sent:
        data["code"] = code
    selected = _mount_as(key, data) if key is not None else _mount_with_own_key(place, data)
    sent.add(data["codeStamp"])
    if not selected or selected.get("view") != data["viewStamp"]:
        return None  # a token of an earlier result is no longer selected
    span = selected.get("span")
    return SelectedToken(
        index=selected.get("index"),
        id=selected.get("id"),
        token=selected.get("spelling") or selected.get("text", ""),
        span=(span[0], span[1]) if span else None,
    )


def _mount_with_own_key(place: str, data: dict[str, str]) -> Any:
    """The key lasts from run to run while the result does, so the player keeps its step."""
    repeat = 0
    while True:
        try:
            return _mount_as(f"tokentrace-{_stamp(place)}-{data['viewStamp']}-{repeat}", data)
        except StreamlitDuplicateElementKey:  # one line shows the same result again
            repeat += 1


def _mount_as(key: str, data: dict[str, str]) -> Any:
    component = st.components.v2.component(
        "tokentrace_view", js=inline("embed/component.js"), isolate_styles=False
    )
    state = component(
        key=key, data=data, on_selected_change=lambda: None, on_lacks_code_change=_send_code_again
    )
    return state.get("selected")


def _send_code_again() -> None:
    st.session_state.pop(_CODE_SENT, None)


def _stamp(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()
