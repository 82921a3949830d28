"""Files that a visitor's browser holds, and sends when the server lacks them.

The browser names a file by a key of its own. A key means something only with the visitor's secret,
and only once that visitor has sent the bytes. So identical files are stored once, and nobody can
open another visitor's file, or learn that it is here, by naming it.
"""

import hashlib
import tempfile
import weakref
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import cast

from viz.core.errors import TokenizerError
from viz.framework.cache import Cache
from viz.workers import Failed

DISK_BYTES = 2**31
# For a visitor's files and tokenizers alike: a small object that stayed on would keep the memory
# round it from going back to the system.
OWN_IDLE_SECONDS = 120.0
_LARGEST_IN_MEMORY = 2**18
_LEAST_COUNTED_ON_DISK = 2**22  # which bounds the number of open files
_KEY_SIZE = 500


class Missing(Exception):
    """The browser has to send these files before the request can be answered."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = list(keys)


class _OnDisk:
    """Bytes in a temporary file with no name, which goes with this object or with the process."""

    def __init__(self, data: bytes) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._file.write(data)
        self._lock = Lock()

    def read(self) -> bytes:
        with self._lock:
            self._file.seek(0)
            return self._file.read()


@dataclass(frozen=True)
class Upload:
    """A file whose content is known by its hash."""

    digest: str
    size: int
    content: bytes | _OnDisk = field(compare=False, repr=False)

    def read(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.read()


class Uploads:
    """One visitor's files. `lost` has the keys that their browser no longer holds.

    Large files wait on disk, so that a visitor who queues for memory need not send them again.
    """

    def __init__(self, cache: Cache, disk: Cache, visitor: str, lost: Collection[str] = ()) -> None:
        self._cache, self._disk, self._visitor, self._lost = cache, disk, visitor, lost
        self.used: set[Hashable] = set()  # the keys in either store that this request has needed

    def receive(self, key: str, data: bytes) -> None:
        stored = ("upload", hashlib.sha256(data).hexdigest(), len(data))
        store = self._store_for(len(data))
        try:
            store.get(stored)
        except KeyError:
            counted = max(len(data), _LEAST_COUNTED_ON_DISK if store is self._disk else 0)
            if not store.make_room(counted):
                raise Failed("This server has no room for more files. Try again soon.") from None
            content = _OnDisk(data) if store is self._disk else data
            store.put(stored, Upload(*stored[1:], content), counted, OWN_IDLE_SECONDS)
        self._cache.put(("key", self._visitor, key), stored, _KEY_SIZE, OWN_IDLE_SECONDS)

    def find(self, keys: Sequence[str]) -> list[Upload]:
        """Raises Missing, with all those that the browser has yet to send."""
        found, missing = [], []
        for key in keys:
            try:
                found.append(self._find(key))
            except KeyError:
                missing.append(key)
        if any(key in self._lost for key in missing):
            raise TokenizerError("A file for this view is no longer in this browser. Add it again.")
        if missing:
            raise Missing(missing)
        return found

    def _find(self, key: str) -> Upload:
        stored = cast(tuple[str, str, int], self._cache.get(("key", self._visitor, key)))
        self.used |= {("key", self._visitor, key), stored}
        return cast(Upload, self._store_for(stored[2]).get(stored))

    def _store_for(self, size: int) -> Cache:
        return self._cache if size <= _LARGEST_IN_MEMORY else self._disk
