"""SentencePiece's table of replacements, as its models and a Precompiled normalizer store it.

The bytes are: the size of a trie, the trie as a darts-clone double array, then the replacements,
each ending in NUL. The trie maps a UTF-8 key to the position of its replacement.

SentencePiece replaces the longest key at each place. Hugging Face's library reads the same table
in another way, by grapheme clusters and shortest keys.
"""

import base64
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import regex

from viz.core.aligned import Edit
from viz.core.spec import Spec

# `\X` counts back through a run of flags at every step. No flag is short enough to be replaced
# whole, so where they pair up does not matter.
_CLUSTER = regex.compile(r"\p{Regional_Indicator}+(?=\p{Regional_Indicator})|\X")
# Outside these stretches, every cluster is one printable ASCII character.
_NOT_PLAIN = re.compile(r"(?:[ -~]?[^ -~]++)++[ -~]?")
_EVERYTHING = re.compile(r".+", re.DOTALL)
_WHOLE_CLUSTER_BYTES = 5
_LONGEST_REPLACEMENT = 1_024  # bytes; SentencePiece's own longest is 33
_LONGEST_KEY = 64  # characters; SentencePiece's own longest is 4
_LABEL = 0x800000FF  # the bits of a unit that must equal the byte that led to it
_ENDS_KEY = 0x100


class BrokenCharsmap(ValueError):
    pass


class Charsmap:
    def __init__(self, data: bytes) -> None:
        size = int.from_bytes(data[:4], "little")
        if size < 4 or len(data) < 4 + size:
            raise BrokenCharsmap("it is empty or cut short")
        self._units = struct.unpack_from(f"<{size // 4}I", data, 4)
        self._replacements = data[4 + size // 4 * 4 :]
        self.replacement = lru_cache(maxsize=16_384)(self._replacement)
        keeps_ascii = all(self.replacement(chr(code)) is None for code in range(0x20, 0x7F))
        self._stretches = _NOT_PLAIN if keeps_ascii else _EVERYTHING

    def _keys(self, data: bytes) -> Iterator[tuple[int, str]]:
        """Each key that `data` starts with, shortest first: its size, and its replacement."""
        units = self._units
        try:
            node = _offset(units[0])
            for size, byte in enumerate(data, 1):
                node ^= byte
                unit = units[node]
                if not byte or unit & _LABEL != byte:
                    return
                node ^= _offset(unit)
                if unit & _ENDS_KEY:
                    start = units[node] & 0x7FFFFFFF
                    end = self._replacements.index(0, start, start + _LONGEST_REPLACEMENT)
                    yield size, self._replacements[start:end].decode()
        except (IndexError, ValueError):
            raise BrokenCharsmap("its trie does not lead to a replacement") from None

    def _replacement(self, text: str) -> str | None:
        """The replacement for the shortest key that `text` starts with."""
        return next((new for _, new in self._keys(text.encode())), None)

    def longest(self, text: str, start: int) -> Edit | None:
        """The change for the longest key at `start`."""
        data = text[start : start + _LONGEST_KEY].encode()
        if not (keys := list(self._keys(data))):
            return None
        size, new = keys[-1]
        try:
            return Edit(start, start + len(data[:size].decode()), new)
        except UnicodeDecodeError:
            raise BrokenCharsmap("a key ends in the middle of a character") from None

    def ascii_openers(self) -> str:
        """The ASCII characters that are a key, or open one whose second character is ASCII too."""
        units = self._units

        def child(node: int, byte: int) -> int | None:
            at = node ^ _offset(units[node]) ^ byte
            return at if at < len(units) and units[at] & _LABEL == byte else None

        codes = range(1, 0x80)
        return "".join(
            chr(code)
            for code in codes
            if (node := child(0, code)) is not None
            and (units[node] & _ENDS_KEY or any(child(node, second) for second in codes))
        )

    def _replace(self, text: str) -> Iterator[Edit]:
        for stretch in self._stretches.finditer(text):
            start = stretch.start()
            for cluster in _CLUSTER.findall(stretch.group(), concurrent=False):
                short = len(cluster.encode()) <= _WHOLE_CLUSTER_BYTES
                whole = self.replacement(cluster) if short else None
                if whole is not None:
                    yield Edit(start, start + len(cluster), whole)
                elif len(cluster) > 1:
                    for position, character in enumerate(cluster, start):
                        if (single := self.replacement(character)) is not None:
                            yield Edit(position, position + 1, single)
                start += len(cluster)

    def edits(self, text: str) -> Iterator[Edit]:
        """The table's changes to a text."""
        held: Edit | None = None
        for edit in self._replace(text):
            if held and not edit.text and held.end == edit.start and _grows(held):
                # The library gives an expansion's last character the offsets of a deletion
                # that follows it: in `ﬁ\x01`, the `i` points at the `\x01`.
                start, end, new, _ = held
                stand_ins = [*(min(start + i, end - 1) for i in range(len(new) - 1)), end]
                held = Edit(start, edit.end, new, [(index, start, end) for index in stand_ins])
                continue
            if held:
                yield held
            held = edit
        if held:
            yield held


def read_charsmap(spec: Spec) -> Charsmap:
    encoded = spec.get("precompiled_charsmap", str)
    with refusing_broken(spec):
        return Charsmap(base64.b64decode(encoded, validate=True))


@contextmanager
def refusing_broken(spec: Spec) -> Iterator[None]:
    """A trie's faults come to light only when a text leads to them."""
    try:
        yield
    except ValueError as error:
        raise spec.refuse(f"broken charsmap: {error}", "precompiled_charsmap") from None


def _offset(unit: int) -> int:
    return (unit >> 10) << ((unit & 0x200) >> 6)


def _grows(edit: Edit) -> bool:
    return edit.origins is None and len(edit.text) > edit.end - edit.start
