"""Authors without the marked run, for a conversation that is laid out as an earlier one was.

Marks cost several times the plain run. But the rows of a training file, like one conversation from
key to key, mostly differ only in their contents. So a marked run leaves a layout: the template's
own text, with a gap for each content. If new contents in those gaps give the very text that the
template wrote, the authors are known.
"""

from collections.abc import Hashable
from itertools import takewhile
from typing import NamedTuple

from viz.analysis.chat.sandbox.protocol import Field, Json, Part

_MOST_LAYOUTS = 200
_LONGEST = 20_000  # characters of the template's own, in a layout that is kept
_MOST_FOR_ONE_SHAPE = 4  # the contents may choose between a few, as a `/no_think` does
_PLAIN_KEYS = {"role", "content"}


class Authors(NamedTuple):
    parts: list[Part]
    fields: list[Field]
    exact: bool
    reply_header: str


class _Stretch(NamedTuple):
    """Text of the template's own, or else the gap for a message."""

    text: str
    line: int | None
    message: int | None


class _Layout(NamedTuple):
    stretches: list[_Stretch]
    reply_header: str

    def fit(self, contents: list[str], text: str) -> Authors | None:
        parts, fields, start = [], [], 0
        for index, (own, line, message) in enumerate(self.stretches):
            written = own if message is None else self._form(contents[message], index, text, start)
            if written is None or not text.startswith(written, start):
                return None
            span = (start, start := start + len(written))
            if message is None:
                parts.append(Part(span, "template", None, line))
            else:
                parts.append(Part(span, "message", message, None))
                fields.append(Field("message", message, "content", written, span, []))
        return Authors(parts, fields, True, self.reply_header) if start == len(text) else None

    def _form(self, content: str, gap: int, text: str, start: int) -> str | None:
        """Many templates trim a content. What follows the gap tells how, or else this is None."""
        if content == content.strip():
            return content
        own = (self.stretches[at].text for at in range(gap + 1, len(self.stretches)))
        following = "".join(takewhile(bool, own))
        trims = (str.strip, str.lstrip, str.rstrip)
        forms = {content, *(trim(content, which) for trim in trims for which in (None, "\n"))}
        fitting = [form for form in forms if text.startswith(form + following, start)]
        return fitting[0] if len(fitting) == 1 else None


class Layouts:
    """Those of one template."""

    def __init__(self) -> None:
        self._by_shape: dict[Hashable, list[_Layout]] = {}

    def may_fit(self, context: dict[str, Json]) -> bool:
        return _shape(context) in self._by_shape

    def fit(self, context: dict[str, Json], text: str) -> Authors | None:
        contents = [message["content"] for message in context["messages"]]
        for layout in self._by_shape[_shape(context)]:
            if authors := layout.fit(contents, text):
                return authors
        return None

    def learn(self, context: dict[str, Json], text: str, authors: Authors) -> None:
        """Only from a run that wrote each content once, whole and in order."""
        shape = _shape(context)
        own = [part for part in authors.parts if part.author != "template"]
        written = [(part.message, text[slice(*part.span)].strip()) for part in own]
        if shape is None or not authors.exact:
            return
        if written != [
            (at, each["content"].strip()) for at, each in enumerate(context["messages"])
        ]:
            return
        stretches = [
            _Stretch(
                text[slice(*part.span)] if part.message is None else "", part.line, part.message
            )
            for part in authors.parts
        ]
        if sum(len(stretch.text) for stretch in stretches) > _LONGEST:
            return
        if len(self._by_shape) >= _MOST_LAYOUTS:
            self._by_shape.clear()
        layouts = [_Layout(stretches, authors.reply_header), *self._by_shape.get(shape, [])]
        self._by_shape[shape] = layouts[:_MOST_FOR_ONE_SHAPE]


def _shape(context: dict[str, Json]) -> Hashable | None:
    """All that the template is given but the contents. None unless the messages are plain text."""
    messages = context["messages"]
    for message in messages:
        content = message.get("content")
        if message.keys() != _PLAIN_KEYS or not isinstance(content, str) or not content.strip():
            return None
    if context["tools"] or context["documents"]:
        return None
    others = repr([item for item in context.items() if item[0] != "messages"])
    return (others, *(message["role"] for message in messages)) if len(others) < _LONGEST else None
