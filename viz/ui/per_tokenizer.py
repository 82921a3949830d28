"""Slow results that are worked out once for all visitors, and forgotten with their tokenizer."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from viz.loading import Loaded

T = TypeVar("T")


class PerTokenizer(Generic[T]):
    """A result must not refer to its `Loaded`, or that could never be forgotten."""

    def __init__(self) -> None:
        self._results: WeakKeyDictionary[Loaded, T] = WeakKeyDictionary()
        self._locks: WeakKeyDictionary[Loaded, Lock] = WeakKeyDictionary()

    def __contains__(self, loaded: Loaded) -> bool:
        return loaded in self._results

    def get(self, loaded: Loaded, make: Callable[[], T]) -> T:
        # When a whole class opens one link, one visitor does the work and the rest wait for it.
        with self._locks.setdefault(loaded, Lock()):
            if loaded not in self._results:
                self._results[loaded] = make()
            return self._results[loaded]
