"""The tokenizers that every visitor can name."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from viz import loading
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.loading.files import one_line
from viz.loading.well_known import WELL_KNOWN
from viz.progress import Progress

_load_bundled = cache(loading.load_bundled)


class SharedTokenizers:
    """`files` join every visitor's picker. A `private` server uses its user's Hub token and cache.

    Names come from links and fields, so none is ever opened as a path.
    """

    def __init__(
        self,
        files: Sequence[Path] = (),
        private: bool = False,
        assume: Mapping[str, str] | None = None,
    ) -> None:
        paths = list(dict.fromkeys(path.absolute() for path in files))
        loaded = dict(zip(paths, loading.load_each(paths, assume or {}), strict=True))
        self.files = {each.name: each for each in named_apart(loaded).values()}
        self.private = private

    @property
    def first_name(self) -> str:
        """The tokenizer that the app opens on."""
        return next(iter(self.files), DEFAULT)

    def offers(self, name: str) -> bool:
        """Whether the picker lists this one of the well-known tokenizers."""
        return True

    def at_hand(self, name: str) -> Loaded | None:
        """A file from the command line, or a bundled tokenizer. These wait in no queue."""
        return self.files.get(name) or (_load_bundled(name) if name in BUNDLED else None)

    def remote_name(self, typed: str) -> str | None:
        """The one name of a tokenizer that has to be fetched, or None if `typed` names none."""
        return loading.remote_name(typed)

    def fetch(self, name: str, progress: Progress) -> Loaded:
        return loading.load_remote(name, public=not self.private, progress=progress)


def named_apart(files: Mapping[Path, Loaded]) -> dict[Path, Loaded]:
    """Tokenizers by their absolute paths, each renamed if another in the picker has its name."""
    named: dict[Path, Loaded] = {}
    for path, loaded in files.items():
        if any(other != path and other.name == path.name for other in files):
            loaded = replace(loaded, name=one_line(f"{path.parent.name}/{path.name}"))
        taken = {*BUNDLED, *WELL_KNOWN, *(each.name for each in named.values())}
        named[path] = replace(loaded, name=_free_name(loaded.name, taken))
    return named


def _free_name(name: str, taken: Container[str]) -> str:
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
