"""The tokenizers that a visitor can name.

Names come from links and fields, so none is ever opened as a path. A name means one of the
visitor's own tokenizers, a file from the command line, a bundled tokenizer or a Hub id.
"""

import ipaddress
from collections import deque
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import streamlit as st

from viz import loading
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.loading.files import MAX_FILE_BYTES, one_line
from viz.loading.hub_address import Progress, hub_address
from viz.loading.reading import read
from viz.loading.store import SharedCache, Store
from viz.loading.well_known import WELL_KNOWN
from viz.ui.state import remembered

MOST_SHARED, MOST_SHARED_BYTES = 24, 2 * MAX_FILE_BYTES
MOST_OWN, MOST_OWN_BYTES = 16, MAX_FILE_BYTES


@dataclass
class _Server:
    files: dict[str, Loaded] = field(default_factory=dict)
    public: bool | None = None  # None under `streamlit run`, which does not call `configure`
    cache: SharedCache = field(default_factory=lambda: SharedCache(MOST_SHARED, MOST_SHARED_BYTES))


@dataclass
class _Visitor:
    own: Store = field(default_factory=lambda: Store(MOST_OWN, MOST_OWN_BYTES))
    dropped: deque[str] = field(default_factory=lambda: deque(maxlen=100))
    hub_ids: deque[str] = field(default_factory=lambda: deque(maxlen=MOST_OWN))


_server = _Server()


def configure(files: Sequence[Path], public: bool) -> None:
    """Set the server up: files from the command line, and whether it listens off loopback."""
    global _server
    given: dict[str, Loaded] = {}
    paths = list(dict.fromkeys(path.absolute() for path in files))
    for path in paths:
        loaded = loading.load(path)
        if any(other != path and other.name == path.name for other in paths):
            loaded = replace(loaded, name=one_line(f"{path.parent.name}/{path.name}"))
        name = _free_name(loaded.name, {*BUNDLED, *WELL_KNOWN, *given})
        given[name] = replace(loaded, name=name)
    _server = _Server(given, public)


def _is_public() -> bool:
    if _server.public is not None:
        return _server.public
    host = st.get_option("server.address")
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:  # a host name, or no address at all, which means every address
        return bool(host != "localhost")


def _visitor() -> _Visitor:
    return remembered("shelf", _Visitor)


def first_name() -> str:
    """The tokenizer that the app opens on: the command line's first file, if it gave any."""
    return next(iter(_server.files), DEFAULT)


def names() -> list[str]:
    visitor = _visitor()
    everything = [*visitor.own.names(), *_server.files, *BUNDLED, *visitor.hub_ids, *WELL_KNOWN]
    return list(dict.fromkeys(everything))


def get(name: str, show: Callable[[Progress], None] | None = None) -> Loaded:
    """The tokenizer, whose own `name` is the one to keep: a Hub address becomes an id."""
    visitor = _visitor()
    if loaded := visitor.own.get(name) or _server.files.get(name):
        return loaded
    if name in BUNDLED:
        return _server.cache.get(name, lambda: loading.load_bundled(name))
    if name in visitor.dropped:
        raise TokenizerError(f"{quote(name)} was dropped to make room; add it again")
    address = hub_address(name)
    if address is None:
        raise TokenizerError(
            f"{quote(name)} is not a tokenizer on this server or a Hugging Face Hub id. "
            "To use a file, choose Add your own"
        )
    if str(address) != name:
        return get(str(address), show)
    public = _is_public()
    loaded = _server.cache.get(
        name, lambda: loading.load_from_hub(address, public=public, show=show)
    )
    if name not in WELL_KNOWN and name not in visitor.hub_ids:
        visitor.hub_ids.append(name)
    return loaded


def add(loaded: Loaded) -> str:
    """Put a tokenizer in this visitor's pickers, and return the name that it has there."""
    own, taken = _visitor().own, set(names())
    for name in own.names():
        if name == loaded.name or name.startswith(f"{loaded.name} ("):
            kept = own.get(name)
            if kept and kept.pipeline.document == loaded.pipeline.document:
                return name if kept.notes == loaded.notes else _keep(name, loaded)
    return _keep(_free_name(loaded.name, {*taken, *_visitor().dropped}), loaded)


def reassume(loaded: Loaded, key: str, answer: str) -> str:
    """Read a tokenizer's files again with one answer changed, and return the name of the result.

    One that other visitors share is left as it is, and this visitor gets a copy.
    """
    assert loaded.source, "only a tokenizer with assumptions can be read again"
    earlier = {each.key: each.answer for each in loaded.assumptions if each.chosen}
    changed = read(loaded.source, loaded.name, earlier | {key: answer})
    if is_shareable(loaded.name):
        return add(replace(changed, name=f"{loaded.name} (changed)"))
    return _keep(loaded.name, changed)


def is_shareable(name: str) -> bool:
    """Whether the name means the same to another visitor."""
    return name not in _visitor().own.names()


def _keep(name: str, loaded: Loaded) -> str:
    visitor = _visitor()
    visitor.dropped += visitor.own.put(name, replace(loaded, name=name))
    return name


def _free_name(name: str, taken: Container[str]) -> str:
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
