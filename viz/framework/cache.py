"""The server's one store. Everything in it can be made again from what a browser holds."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from threading import Lock

BUDGET_MEGABYTES = 1024
IDLE_SECONDS = 600.0
_IN_USE_SECONDS = 15.0


@dataclass
class _Entry:
    value: object
    size: int
    idle_seconds: float
    used: float


class Cache:
    """Values by key, within a budget of bytes. The least recently used go first.

    What is in use may take up to twice the budget. A view that needs more than the budget would
    otherwise drop one of its tokenizers to load the next, for ever.
    """

    def __init__(self, budget: int = BUDGET_MEGABYTES * 2**20) -> None:
        self.budget = budget
        self.size = 0
        self._entries: dict[Hashable, _Entry] = {}  # least recently used first
        self._lock = Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable) -> object:
        """Raises KeyError for a value that is not here."""
        with self._lock:
            entry = self._entries[key] = self._entries.pop(key)
            entry.used = time.monotonic()
            return entry.value

    def put(
        self, key: Hashable, value: object, size: int, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        """`size` is an estimate of the value's memory. The newest value always stays."""
        with self._lock:
            self._remove(key)
            self._entries[key] = _Entry(value, size, idle_seconds, time.monotonic())
            self.size += size
            self._make_room(time.monotonic())

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._remove(key)

    def drop_idle(self, now: float) -> int:
        """Drop what has gone unused for its time, and return how many bytes that frees."""
        with self._lock:
            before = self.size
            for key, entry in list(self._entries.items()):
                if now - entry.used > entry.idle_seconds:
                    self._remove(key)
            self._make_room(now)
            return before - self.size

    def _make_room(self, now: float) -> None:
        while self.size > self.budget and len(self._entries) > 1:
            key, oldest = next(iter(self._entries.items()))
            if now - oldest.used < _IN_USE_SECONDS and self.size <= 2 * self.budget:
                return
            self._remove(key)

    def _remove(self, key: Hashable) -> None:
        if entry := self._entries.pop(key, None):
            self.size -= entry.size
