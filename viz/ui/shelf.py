"""The tokenizers that a visitor can name."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from viz import loading
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED
from viz.ui.state import remembered

_load = lru_cache(maxsize=8)(loading.load)


def configure(files: Sequence[Path], public: bool) -> None:
    """Set the server up: files from the command line, and whether it listens off loopback."""


def _own() -> dict[str, Loaded]:
    return remembered("own-tokenizers", dict)


def names() -> list[str]:
    return [*BUNDLED, *_own(), "openai-community/gpt2"]


def get(name: str) -> Loaded:
    return _own().get(name) or _load(name)


def add(loaded: Loaded) -> str:
    """Put a tokenizer in this visitor's pickers, and return the name that it has there."""
    _own()[loaded.name] = loaded
    return loaded.name


def is_shareable(name: str) -> bool:
    """Whether the name means the same to another visitor."""
    return name not in _own()
