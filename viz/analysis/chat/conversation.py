"""Checks a conversation, and puts it in the form in which Transformers hands it to a template."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION, Json
from viz.core.errors import TokenizerError, quote

Message = dict[str, Json]

MAX_NESTING = 64
USUAL_ROLES = ("system", "user", "assistant", "tool")
_REASONING_KEYS = ("reasoning_content", "thinking", "reasoning")


def checked_messages(messages: Json) -> list[Message]:
    if not isinstance(messages, list):
        raise TokenizerError(f"messages: expected a list of messages, found {quote(messages)}")
    if not messages:
        raise TokenizerError("messages: the conversation is empty")
    for index, message in enumerate(messages):
        if not isinstance(message, dict):
            raise TokenizerError(
                f'messages[{index}]: expected an object with "role" and "content", '
                f"found {quote(message)}"
            )
        if not isinstance(message.get("role"), str):
            raise TokenizerError(f'messages[{index}]: it needs a "role", such as "user"')
    return messages


def for_template(message: Message) -> Message:
    """With no nulls, and with its reasoning under each name that templates look for."""
    given = {key: value for key, value in message.items() if value is not None}
    for key in _REASONING_KEYS:
        if key in given:
            return {"thinking": given[key], **given, "reasoning_content": given[key]}
    return given


def read_tools(tools: object) -> list[Json] | None:
    listed = plain(tools, "tools")
    if listed is None or (isinstance(listed, list) and all(isinstance(t, dict) for t in listed)):
        return listed
    raise TokenizerError(f"tools: expected a list of JSON schemas, found {quote(tools)}")


def plain(value: Any, place: str, depth: int = 0) -> Json:
    """A copy made of JSON's types. As in Transformers, an image or the like becomes its name."""
    if depth > MAX_NESTING:
        raise TokenizerError(f"{place}: nested past the limit of {MAX_NESTING} levels")
    if isinstance(value, str):
        return str.__str__(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, list | tuple):
        return [plain(item, place, depth + 1) for item in value]
    fields = value if type(value) is dict else _fields_of(value)
    if fields is None:
        return f"<{type(value).__name__}>"
    return {
        plain(str(key) if isinstance(key, tuple) else key, place): plain(item, place, depth + 1)
        for key, item in fields.items()
    }


def _fields_of(value: Any) -> Mapping[Any, Any] | None:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if callable(getattr(value, "model_dump", None)):  # a message from OpenAI's client
        value = value.model_dump()
    return value if isinstance(value, Mapping) else None


def size_of(context: dict[str, Json]) -> int:
    """The number of characters in everything that the template is given."""
    text = json.dumps(context, ensure_ascii=False)
    if len(text) > MAX_CONVERSATION:
        raise TokenizerError(
            f"the conversation has {len(text):,} characters, past the limit of {MAX_CONVERSATION:,}"
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        code = f"U+{ord(text[error.start]):04X}"
        raise TokenizerError(f"the conversation has a lone surrogate, {code}") from None
    return len(text)
