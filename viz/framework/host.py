"""What one server process holds for all its visitors."""

import gc
import time
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from viz import loading
from viz.framework.cache import Cache
from viz.framework.jobs import Jobs
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.loading.files import one_line
from viz.loading.well_known import WELL_KNOWN

_BYTES_WORTH_A_COLLECTION = 2**24


class Host:
    """`files` join every visitor's picker. A `private` host uses its user's Hub token and cache."""

    def __init__(
        self, files: Sequence[Path] = (), private: bool = False, cache: Cache | None = None
    ) -> None:
        self.files = _load_files(files)
        self.private = private
        self.cache = cache or Cache()
        self.jobs = Jobs(self.cache)

    @property
    def first_name(self) -> str:
        """The tokenizer that the app opens on."""
        return next(iter(self.files), DEFAULT)

    def tidy(self) -> None:
        """Free what visitors who have left were using. Call it every few seconds."""
        now = time.monotonic()
        self.jobs.tidy(now)
        if self.cache.drop_idle(now) > _BYTES_WORTH_A_COLLECTION:
            gc.collect()  # a pipeline's parts refer to each other


def _load_files(files: Sequence[Path]) -> dict[str, Loaded]:
    given: dict[str, Loaded] = {}
    paths = list(dict.fromkeys(path.absolute() for path in files))
    for path in paths:
        loaded = loading.load(path)
        if any(other != path and other.name == path.name for other in paths):
            loaded = replace(loaded, name=one_line(f"{path.parent.name}/{path.name}"))
        name = _free_name(loaded.name, {*BUNDLED, *WELL_KNOWN, *given})
        given[name] = replace(loaded, name=name)
    return given


def _free_name(name: str, taken: Container[str]) -> str:
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
