"""Other ways to write the same messages, for a template that cannot take them as they came.

OpenAI's requests give tool arguments as JSON strings and may give content as a list of parts. Most
templates want objects and one string, and a few want the opposite. Servers convert, and so do we.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.request import Request
from viz.analysis.chat.sandbox.protocol import Json


def _with_arguments(message: Message, convert: Callable[[Json], Json]) -> Message:
    def converted(call: Json) -> Json:
        if not isinstance(call, dict):
            return call
        if "function" in call:
            return call | {"function": converted(call["function"])}
        return call | {"arguments": convert(call["arguments"])} if "arguments" in call else call

    calls = message.get("tool_calls")
    return (
        message | {"tool_calls": [*map(converted, calls)]} if isinstance(calls, list) else message
    )


def _as_object(arguments: Json) -> Json:
    try:
        return json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments


def _as_string(arguments: Json) -> Json:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


def _with_parts_joined(message: Message) -> Message:
    parts = message.get("content")
    if not isinstance(parts, list) or not all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts
    ):
        return message
    return message | {"content": "\n".join(part["text"] for part in parts)}


def _with_content(message: Message) -> Message:
    return message | {"content": ""} if message.get("content") is None else message


def _each(convert: Callable[[Message], Message]) -> Callable[[Request], Request]:
    return lambda request: replace(request, messages=[*map(convert, request.messages)])


_CONVERSIONS: dict[str, Callable[[Request], Request]] = {
    "tool arguments were parsed from JSON strings": _each(lambda m: _with_arguments(m, _as_object)),
    "tool arguments were made JSON strings": _each(lambda m: _with_arguments(m, _as_string)),
    "text parts were joined with newlines": _each(_with_parts_joined),
    "missing content was made an empty string": _each(_with_content),
}


def forms_of(request: Request) -> Iterator[Request]:
    """The request as given, then with more and more conversions."""
    yield request
    useful = [name for name, convert in _CONVERSIONS.items() if convert(request) != request]
    for count in range(1, len(useful) + 1):
        for names in combinations(useful, count):
            converted = request
            for name in names:
                converted = _CONVERSIONS[name](converted)
            yield replace(converted, conversions=names)
    if request.tools is None:  # a template that is made for tools may loop over them regardless
        yield replace(request, tools=[], conversions=("it was given an empty list of tools",))
