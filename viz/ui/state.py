"""What a visitor carries from page to page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

import streamlit as st

from viz.core.errors import TokenizerError
from viz.loading.bundled import BUNDLED, DEFAULT, GENERAL_EXAMPLES

T = TypeVar("T")

MAX_TEXT = 200_000


def remembered(key: str, make: Callable[[], T]) -> T:
    """This visitor's own object under `key`. Unlike a widget's value, it outlives a page switch."""
    if key not in st.session_state:
        st.session_state[key] = make()
    return cast(T, st.session_state[key])


def examples_for(tokenizer: str) -> dict[str, str]:
    return BUNDLED[tokenizer].examples if tokenizer in BUNDLED else GENERAL_EXAMPLES


@dataclass
class Visit:
    tokenizer: str = DEFAULT  # a name that `shelf.get` knows
    typed: str | None = None  # None until the visitor brings a text
    jumps: int = 0  # how many links and jumps have set the text

    @property
    def text(self) -> str:
        """The visitor's text, or else an example that suits the tokenizer."""
        return (
            next(iter(examples_for(self.tokenizer).values())) if self.typed is None else self.typed
        )


def begin_visit(tokenizer: str) -> None:
    """Give a new visitor the tokenizer to start on."""
    remembered("visit", lambda: Visit(tokenizer))


def visit() -> Visit:
    return remembered("visit", Visit)


def check_length(*texts: str) -> None:
    length = sum(map(len, texts))
    if length > MAX_TEXT:
        raise TokenizerError(
            f"The text has {length:,} characters; a page takes up to {MAX_TEXT:,}."
        )
