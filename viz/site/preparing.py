"""What is worked out while a site is built, so that no visitor's browser has to."""

import os
import pickle
from collections.abc import Mapping
from concurrent.futures import wait
from pathlib import Path
from typing import NamedTuple

from viz.framework.host import Host
from viz.framework.request import Request
from viz.framework.shared import SharedTokenizers, named_apart
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, DEFAULT
from viz.loading.well_known import WELL_KNOWN
from viz.pages.answers import answer
from viz.pages.lessons import read_lessons

# Pages that are drawn, and can be typed in, while Python starts. The others would make every
# page's file larger, or may show the day of the build: a chat template can write the date.
_OPENING_PAGES = ("explore", "train", "tour")
_PICKLE_PROTOCOL = 5  # the browser's Python may be older than this one


class Prepared(NamedTuple):
    first_name: str
    pickles: dict[str, bytes]  # each tokenizer, by its name
    # Answers, as JSON.
    catalogue: str
    opening_views: dict[str, str]


class _Named(SharedTokenizers):
    """The site's tokenizers, as the machine that builds it has them."""

    def __init__(self, named: dict[str, Loaded]) -> None:
        super().__init__()
        self._named = named
        # The picker has titles and groups of its own for the others.
        listed = {*BUNDLED, *WELL_KNOWN}
        self.files = {name: each for name, each in named.items() if name not in listed}

    @property
    def first_name(self) -> str:
        return next(iter(self._named), DEFAULT)

    def offers(self, name: str) -> bool:
        return name in self._named

    def at_hand(self, name: str) -> Loaded | None:
        return self._named.get(name) or super().at_hand(name)


def prepare(tokenizers: Mapping[str, Loaded], lessons: Path | None) -> Prepared:
    """`tokenizers` are by what the command line called them."""
    named = _by_name(tokenizers)
    shared = _Named(named)
    pickles = {
        name: pickle.dumps(shared.at_hand(name), _PICKLE_PROTOCOL) for name in [*named, *BUNDLED]
    }
    host = Host(shared, lessons=read_lessons(lessons) if lessons else ())
    try:
        catalogue = _whole_answer(host, Request("picker", action="catalogue"))
        views = {page: _whole_answer(host, Request(page)) for page in _OPENING_PAGES}
    finally:
        host.close()
    return Prepared(shared.first_name, pickles, catalogue, views)


def _by_name(tokenizers: Mapping[str, Loaded]) -> dict[str, Loaded]:
    """Files are named as a server names them, so that two called tokenizer.json stay apart."""
    paths = {
        source: Path(source).absolute()
        for source in tokenizers
        if source not in BUNDLED and os.path.exists(source)  # noqa: PTH110 (Path's own may raise)
    }
    files = named_apart({path: tokenizers[source] for source, path in paths.items()})
    in_order = [files[paths[each]] if each in paths else tokenizers[each] for each in tokenizers]
    return {loaded.name: loaded for loaded in in_order}


def _whole_answer(host: Host, request: Request) -> str:
    while (result := answer(host, request)).waiting:
        wait([job.finished for job in result.waiting])
    return result.to_json(request)
