"""A page's state as link parameters. A jump from one page to another uses the same ones."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NoReturn

import streamlit as st

from viz.render.tokens import View
from viz.ui import shelf
from viz.ui.component import mount
from viz.ui.navigation import page
from viz.ui.state import visit

Params = Mapping[str, str | int | Sequence[str] | None]  # None is left out; a list repeats its key

_PENDING = "pending-link"
_LONGEST_VALUE = 8_000  # `share.js` has the limit for a whole link


class Link:
    """The parameters that a page was opened with."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._pairs = list(pairs)

    def all(self, name: str) -> list[str]:
        return [value for key, value in self._pairs if key == name]

    def get(self, name: str) -> str | None:
        return next(reversed(self.all(name)), None)

    def number(self, name: str) -> int | None:
        """A whole number from 0 up, or None for anything else."""
        value = self.get(name) or ""
        return int(value) if value.isascii() and value.isdigit() and len(value) < 10 else None


def _pairs(params: Params) -> list[tuple[str, str]]:
    return [
        (name, str(each))
        for name, value in params.items()
        if value is not None
        for each in ([value] if isinstance(value, str | int) else value)
    ]


def _arrive(link: Link) -> None:
    """`tokenizer` and `text` mean the same on every page. The page reads the rest."""
    visit().tokenizer = link.get("tokenizer") or visit().tokenizer
    if link.get("text") is not None:
        visit().typed = link.get("text")
        visit().jumps += 1
    st.session_state[_PENDING] = link


def receive() -> None:
    """Take in the address that a visitor came by. Later it only mirrors the page, so is ignored."""
    if _PENDING not in st.session_state:
        _arrive(
            Link((key, value) for key in st.query_params for value in st.query_params.get_all(key))
        )


def take_link() -> Link | None:
    """The link or jump that opened this page, on the page's first run only."""
    link: Link | None = st.session_state.get(_PENDING)
    st.session_state[_PENDING] = None
    return link


def open_page(name: str, params: Params) -> NoReturn:
    """Go to a page as if by a link, which here may name an upload or hold a long text.

    Call it from a page's own code, not from a widget's callback.
    """
    _arrive(Link(_pairs(params)))
    st.switch_page(page(name))


def outgoing(params: Params, tokenizers: Iterable[str] = (), blocked: str | None = None) -> View:
    """A link for `share.js`. `blocked` is the page's own reason why no link can hold its state."""
    pairs = _pairs(params)
    if not all(map(shelf.is_shareable, tokenizers)):
        blocked = "A link cannot hold a tokenizer that you added yourself."
    elif any(len(value) > _LONGEST_VALUE for _, value in pairs):
        blocked = blocked or "The text is too long for a link."
    return {"params": [] if blocked else pairs, "blocked": blocked}


def share_menu(link: View) -> None:
    """The Share menu, for a page with no component of its own to hold it."""
    mount("share", "share", {"link": link})
