"""The metadata that opens a GGUF file: keys with typed values. The tensors after it are not read.

All numbers are little-endian. A string is its size in 8 bytes, then UTF-8. An array is its items'
type in 4 bytes, their count in 8, then the items. web/lib/gguf.js walks the same layout.
"""

import struct
from collections.abc import Callable

from viz.core.errors import TokenizerError, quote
from viz.loading.files import MAX_FILE_BYTES, MAX_FILE_MEGABYTES

MAGIC = b"GGUF"
MAX_KEYS = 10_000
MAX_ITEMS = 4_000_000  # in all of the arrays that are read item by item

_STRING, _ARRAY = 8, 9
# The `struct` code of each type that has a fixed size.
_CODES = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_SIZE = struct.Struct("<Q")


class _EndsEarly(Exception):
    """The data stops before the header does."""


def header_size(data: bytes) -> int | None:
    """Where the metadata ends, or None if `data`, the start of a file, stops before that."""
    reader = _Reader(data)
    try:
        reader.metadata(lambda key: False)
    except _EndsEarly:
        return None
    return reader.position


def read_metadata(data: bytes, wanted: Callable[[str], bool]) -> dict[str, object]:
    reader = _Reader(data)
    try:
        return reader.metadata(wanted)
    except _EndsEarly:
        raise reader.refuse(
            f"it runs past the end of the file, at byte {len(data):,}. "
            "The file is cut off or damaged; download it again"
        ) from None


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.position = len(MAGIC)
        self._place = "the GGUF header"
        self._items_left = MAX_ITEMS

    def refuse(self, problem: str) -> TokenizerError:
        return TokenizerError(f"{self._place}: {problem}")

    def metadata(self, wanted: Callable[[str], bool]) -> dict[str, object]:
        version = self._number("I")
        if version in (2 << 24, 3 << 24):
            raise self.refuse("this file is big-endian; bring the usual little-endian one")
        if version not in (2, 3):
            raise self.refuse(f"expected version 2 or 3, found {version:,}")
        self._number("Q")  # of tensors
        count = self._number("Q")
        if count > MAX_KEYS:
            raise self.refuse(f"it claims {count:,} keys, past the limit of {MAX_KEYS:,}")
        values: dict[str, object] = {}
        for number in range(1, count + 1):
            self._place = f"the GGUF header's key {number}"
            [key] = self._strings(1, keep=True)
            self._place = f"the GGUF key {quote(key)}"
            keep = wanted(key)
            value = self._value(self._number("I"), keep)
            if keep:
                values[key] = value
        return values

    def _value(self, kind: int, keep: bool) -> object:
        if kind == _ARRAY:
            return self._items(self._number("I"), self._number("Q"), keep)
        items = self._items(kind, 1, keep)
        return items[0] if keep else None

    def _items(self, kind: int, count: int, keep: bool) -> list[object] | list[str]:
        if kind != _STRING and kind not in _CODES:
            found = "an array inside an array" if kind == _ARRAY else f"the type {kind:,}"
            raise self.refuse(f"it has {found}, which llama.cpp does not read; the file is damaged")
        if keep or kind == _STRING:
            self._items_left -= count
            if self._items_left < 0:
                raise self.refuse(f"it claims {count:,} items, past the limit of {MAX_ITEMS:,}")
        if kind == _STRING:
            return self._strings(count, keep)
        start = self._advance(count * struct.calcsize(f"<{_CODES[kind]}"))
        return list(struct.unpack_from(f"<{count}{_CODES[kind]}", self.data, start)) if keep else []

    def _number(self, code: str) -> int:
        start = self._advance(struct.calcsize(f"<{code}"))
        return int(struct.unpack_from(f"<{code}", self.data, start)[0])

    def _advance(self, size: int) -> int:
        """Move past so many bytes, and give their start."""
        start = self.position
        self.position += size
        if self.position > MAX_FILE_BYTES:
            raise self.refuse(
                f"it claims to end at byte {self.position:,}, past the limit of "
                f"{MAX_FILE_MEGABYTES} MB for a header; the file is probably damaged"
            )
        if self.position > len(self.data):
            raise _EndsEarly
        return start

    def _strings(self, count: int, keep: bool) -> list[str]:
        # This loop is nearly all of the work, so it checks its bounds only when it ends.
        data, end, size_at = self.data, self.position, _SIZE.unpack_from
        strings: list[bytes] = []
        try:
            for _ in range(count):
                start = end + 8
                end = start + size_at(data, end)[0]
                if keep:
                    strings.append(data[start:end])
        except (struct.error, OverflowError):
            end = start
        self._advance(end - self.position)
        try:
            return list(map(bytes.decode, strings))
        except UnicodeDecodeError as error:
            raise self.refuse(f"{quote(error.object[:20])} is not UTF-8") from None
