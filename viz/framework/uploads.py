"""Files that a visitor's browser holds, and sends when the server lacks them.

The browser names a file by a key of its own. A key means something only with the visitor's secret,
and only once that visitor has sent the bytes. So identical files share memory, and nobody can open
another visitor's file, or learn that it is here, by naming it.
"""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from viz.core.errors import TokenizerError
from viz.framework.cache import Cache

_BYTES_IDLE_SECONDS = 20.0  # long enough to be read; what is made from them is kept instead
_KEY_SIZE = 500
# For a visitor's keys and tokenizers alike: a small object that stayed on would keep the memory
# round it from going back to the system.
OWN_IDLE_SECONDS = 120.0


class Missing(Exception):
    """The browser has to send these files before the request can be answered."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = list(keys)


@dataclass(frozen=True)
class Upload:
    """A file whose content is known by its hash. Its bytes may have been freed since."""

    digest: str
    key: str = field(compare=False)
    uploads: "Uploads" = field(compare=False, repr=False)

    def read(self) -> bytes:
        return self.uploads.read([self])[0]


class Uploads:
    """One visitor's files. `lost` has the keys that their browser no longer holds."""

    def __init__(self, cache: Cache, visitor: str, lost: Collection[str] = ()) -> None:
        self._cache, self._visitor, self._lost = cache, visitor, lost

    def receive(self, key: str, data: bytes) -> None:
        digest = hashlib.sha256(data).hexdigest()
        self._cache.put(("upload", digest), data, len(data), _BYTES_IDLE_SECONDS)
        self._cache.put(("key", self._visitor, key), digest, _KEY_SIZE, OWN_IDLE_SECONDS)

    def find(self, keys: Sequence[str]) -> list[Upload]:
        digests = self._look_up([(key, ("key", self._visitor, key)) for key in keys])
        return [Upload(str(digest), key, self) for key, digest in zip(keys, digests, strict=True)]

    def read(self, uploads: Sequence[Upload]) -> list[bytes]:
        found = self._look_up([(each.key, ("upload", each.digest)) for each in uploads])
        return cast(list[bytes], found)

    def _look_up(self, wanted: list[tuple[str, tuple[str, ...]]]) -> list[object]:
        found, missing = [], []
        for key, cache_key in wanted:
            try:
                found.append(self._cache.get(cache_key))
            except KeyError:
                missing.append(key)
        if any(key in self._lost for key in missing):
            raise TokenizerError("A file for this view is no longer in this browser. Add it again.")
        if missing:
            raise Missing(missing)
        return found
