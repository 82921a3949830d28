"""The server's store. Everything in it can be made again from what a browser holds."""

import time
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from threading import Lock

IDLE_SECONDS = 600.0
HELD_SECONDS = 15.0
_NEW_SECONDS = 1.0  # until the request that used a value ends, and holds it


@dataclass
class _Entry:
    value: object
    size: int
    idle_seconds: float
    used: float


class Cache:
    """Values by key, within a budget of bytes. The least recently used go first.

    What a visitor's latest request needed is never dropped to make room, or visitors would take
    turns to drop each other's tokenizers, for ever. Work that needs room asks `make_room` first.
    """

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.size = 0
        self.freed = 0  # bytes that have been dropped; the host resets it
        self._entries: dict[Hashable, _Entry] = {}  # least recently used first
        self._holds: dict[str, tuple[float, Collection[Hashable]]] = {}  # when, and which keys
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
        """`size` is an estimate of the value's memory."""
        with self._lock:
            self._remove(key)
            self._entries[key] = _Entry(value, size, idle_seconds, time.monotonic())
            self.size += size
            self._shrink_to(self.budget, time.monotonic())

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._remove(key)

    def hold(self, holder: str, keys: Collection[Hashable]) -> None:
        """Keep these for a while, even if they are yet to come, in place of the holder's last."""
        with self._lock:
            self._holds[holder] = (time.monotonic(), keys)

    def make_room(self, size: int) -> bool:
        """Whether this many more bytes fit, once what nobody holds has given way."""
        with self._lock:
            return self._shrink_to(self.budget - size, time.monotonic())

    def drop_idle(self, now: float) -> None:
        """Drop what has gone unused for its time."""
        with self._lock:
            for key, entry in list(self._entries.items()):
                if now - entry.used > entry.idle_seconds:
                    self._remove(key)
            for holder, (since, _) in list(self._holds.items()):
                if now - since > HELD_SECONDS:
                    del self._holds[holder]
            self._shrink_to(self.budget, now)

    def _shrink_to(self, size: int, now: float) -> bool:
        if self.size <= size:
            return True
        holds = [keys for since, keys in self._holds.values() if now - since <= HELD_SECONDS]
        held = {key for keys in holds for key in keys}
        for key, entry in list(self._entries.items()):
            if self.size > size and key not in held and now - entry.used > _NEW_SECONDS:
                self._remove(key)
        return self.size <= size

    def _remove(self, key: Hashable) -> None:
        if entry := self._entries.pop(key, None):
            self.size -= entry.size
            self.freed += entry.size
