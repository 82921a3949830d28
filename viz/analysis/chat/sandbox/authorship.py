"""Numbers the characters of a conversation on the way in, and reads the marks on the way out."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from viz.analysis.chat.sandbox.marked import Marks, marked, marked_value
from viz.analysis.chat.sandbox.protocol import Author, Field, FieldKind, Json, Part
from viz.core.aligned import Span

_REASONING = ("reasoning_content", "thinking", "reasoning")
_KINDS: dict[str, FieldKind] = {"content": "content", **dict.fromkeys(_REASONING, "reasoning")}
_INNER_KINDS: dict[str, FieldKind] = _KINDS | {"text": "content", "name": "tool_name"}
_UNUSED = re.compile(b"\0+")


class _Source(NamedTuple):
    author: Author
    item: int | None
    kind: FieldKind
    text: str


class Authorship:
    """`context` is the conversation again, with marks.

    A message's role, its keys and the `type` of its parts only choose what the template writes, so
    they count as the template's. Tools and tool arguments are the user's down to their commas.
    """

    def __init__(self, context: dict[str, Json]) -> None:
        self._sources: list[_Source] = []
        self._starts = [1]  # the first mark of each source, and then the next free one
        self.contents: list[str] = []
        self.context = {name: self._variable(name, value) for name, value in context.items()}

    def _variable(self, name: str, value: Json) -> Json:
        if name == "messages":
            return [self._message(index, message) for index, message in enumerate(value)]
        if name == "tools" and value:
            tools = [self._data(tool, "tools", index) for index, tool in enumerate(value)]
            return marked_value(tools, self._number(_Source("tools", None, "other", " ")))
        if name.endswith("_token") or not isinstance(value, str | list | dict):
            return value
        return self._data(value, "variables", None)

    def _message(self, index: int, message: dict[str, Json]) -> dict[str, Json]:
        result = {}
        reasoning: dict[str, str] = {}  # the same text stands under several names
        for key, value in message.items():
            if key == "role":
                result[key] = value
            elif key in _REASONING and isinstance(value, str):
                if value not in reasoning:
                    reasoning[value] = self._data(value, "message", index, "reasoning")
                result[key] = reasoning[value]
            else:
                result[key] = self._envelope(value, index, _KINDS.get(key, "other"))
        return result

    def _envelope(self, value: Json, index: int, kind: FieldKind) -> Json:
        """A message's content, its list of parts, or its tool calls."""
        if isinstance(value, list):
            return [self._envelope(item, index, kind) for item in value]
        if not isinstance(value, dict):
            return self._data(value, "message", index, kind)
        if kind == "content" and "type" not in value:  # a tool's result, given as an object
            return self._data(value, "message", index, kind)
        result = {}
        for key, item in value.items():
            if key == "type":
                result[key] = item
            elif key == "arguments":
                whole = isinstance(item, str)
                result[key] = self._data(
                    item, "message", index, "arguments" if whole else "argument"
                )
            else:
                result[key] = self._envelope(item, index, _INNER_KINDS.get(key, "other"))
        return result

    def _data(
        self, value: Json, author: Author, item: int | None, kind: FieldKind = "other"
    ) -> Json:
        if isinstance(value, str):
            first = self._number(_Source(author, item, kind, value))
            text = marked(value, array("i", range(first, first + len(value))))
            if kind == "content":
                self.contents.append(text)
            return text
        if isinstance(value, dict):
            value = {
                self._data(key, author, item): self._data(inner, author, item, kind)
                for key, inner in value.items()
            }
        elif isinstance(value, list | tuple):
            value = [self._data(inner, author, item, kind) for inner in value]
        return marked_value(value, self._number(_Source(author, item, "other", " ")))

    def _number(self, source: _Source) -> int:
        """Set marks aside for the characters of a source, and return the first."""
        self._sources.append(source)
        self._starts.append(self._starts[-1] + len(source.text))
        return self._starts[-2]

    def read(self, marks: Marks) -> tuple[list[Part], list[Field]]:
        """Who wrote each stretch of the result, and what became of each string."""
        used = bytearray(self._starts[-1])
        written: dict[int, Span] = {}
        parts: list[Part] = []
        for start, end, mark in self._stretches(marks):
            if mark <= 0:
                parts.append(Part((start, end), "template", None, -mark or None))
                continue
            for own in marks[start:end]:
                used[own] = 1
            index = bisect_right(self._starts, mark) - 1
            written[index] = (written.get(index, (start, end))[0], end)
            author, item, _, _ = self._sources[index]
            message = item if author == "message" else None
            if parts and (parts[-1].author, parts[-1].message) == (author, message):
                start = parts.pop().span[0]
            parts.append(Part((start, end), author, message, None))
        fields = []
        for index, source in enumerate(self._sources):
            if source.kind != "other" or (source.author == "tools" and source.text != " "):
                own_used = used[self._starts[index] : self._starts[index + 1]]
                missing = [found.span() for found in _UNUSED.finditer(own_used)]
                fields.append(Field(*source, written.get(index), missing))
        return parts, fields

    def _stretches(self, marks: Marks) -> Iterator[tuple[int, int, int]]:
        """The start, end and first mark of each run from one source or one template line."""
        source_of = array("i", [0])
        for number, source in enumerate(self._sources, 1):
            source_of += array("i", [number]) * len(source.text)
        start = 0
        for _, run in groupby([source_of[mark] if mark > 0 else mark for mark in marks]):
            end = start + len(list(run))
            yield start, end, marks[start]
            start = end
