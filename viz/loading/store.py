"""Bounded places to keep loaded tokenizers, so that a server's memory has a ceiling."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from threading import Lock

from viz.core.errors import TokenizerError
from viz.loading.loaded import Loaded


class Store:
    """Tokenizers by name. The least recently used go first when there are too many, or when
    their files add up to too much. The newest always stays."""

    def __init__(self, most: int, most_bytes: int) -> None:
        self._most, self._most_bytes = most, most_bytes
        self._kept: dict[str, Loaded] = {}  # least recently used first
        self._names: dict[str, None] = {}  # in order of arrival, which suits a menu

    def names(self) -> list[str]:
        return list(self._names)

    def get(self, name: str) -> Loaded | None:
        if loaded := self._kept.pop(name, None):
            self._kept[name] = loaded
        return loaded

    def put(self, name: str, loaded: Loaded) -> list[str]:
        """Returns the names that had to go."""
        self._kept.pop(name, None)
        self._kept[name], self._names[name] = loaded, None
        dropped = []
        while len(self._kept) > 1 and self._is_overfull():
            dropped.append(oldest := next(iter(self._kept)))
            del self._kept[oldest], self._names[oldest]
        return dropped

    def _is_overfull(self) -> bool:
        size = sum(loaded.size for loaded in self._kept.values())
        return len(self._kept) > self._most or size > self._most_bytes


class SharedCache:
    """A store for many threads. A class that opens one link together causes one load."""

    def __init__(self, most: int, most_bytes: int) -> None:
        self._store = Store(most, most_bytes)
        self._loading: dict[str, Future[Loaded]] = {}
        self._lock = Lock()

    def get(self, name: str, load: Callable[[], Loaded]) -> Loaded:
        while True:
            with self._lock:
                if loaded := self._store.get(name):
                    return loaded
                theirs = self._loading.get(name)
                if theirs is None:
                    ours = self._loading[name] = Future()
                    break
            with suppress(CancelledError):  # whoever was loading it left the page
                return theirs.result()
        try:
            loaded = load()
            with self._lock:
                self._store.put(name, loaded)
            ours.set_result(loaded)
            return loaded
        except TokenizerError as error:
            ours.set_exception(error)
            raise
        finally:
            with self._lock:
                del self._loading[name]
            ours.cancel()  # which does nothing once there is an outcome
