"""Reads what people paste: an OpenAI-style request, a list of messages, or a training row."""

import ast
import json
from dataclasses import dataclass, field

from viz.analysis.chat.conversation import Message, checked_messages, plain, read_tools
from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION, Json
from viz.core.errors import TokenizerError, quote

SAMPLE_REQUEST = '[{"role": "user", "content": "What is the capital of France?"}]'

Document = dict[str, Json]

# Keys of a request that servers pass on to the template. `pages/chat/request.js` has them too.
_VARIABLES = ("documents", "reasoning_effort", "enable_thinking", "continue_final_message")
_READ = {*_VARIABLES, "messages", "tools", "add_generation_prompt", "chat_template_kwargs"}
_SHAREGPT_ROLES = {"human": "user", "gpt": "assistant", "observation": "tool"}
_MAX_PYTHON = 200_000  # characters; Python's own parser needs much memory


@dataclass(frozen=True)
class Request:
    messages: list[Message]  # as they were given
    tools: list[Json] | None = None
    add_generation_prompt: bool = True
    variables: dict[str, Json] = field(default_factory=dict)
    other_keys: tuple[str, ...] = field(default=(), compare=False)  # such as `model`
    conversions: tuple[str, ...] = ()  # what was done to it to suit a template
    # For training:
    wants_mask: bool = False
    marker: str | None = None  # the text after which a reply starts

    @property
    def continues(self) -> bool:
        """Whether the last message is left for the model to go on with."""
        return bool(self.variables.get("continue_final_message"))

    @property
    def is_for_training(self) -> bool:
        if self.wants_mask or self.marker:
            return True
        is_finished = not self.add_generation_prompt or self.messages[-1]["role"] == "assistant"
        return is_finished and not self.continues


def read_request(text: str) -> Request:
    return request_from(usual_form(parse(text)))


def usual_form(value: Json) -> Document:
    """A request with `messages`, and with `tools` if it has any. Other keys stay, in order."""
    if isinstance(value, dict) and "role" in value:
        value = [value]
    if isinstance(value, list):
        value = {"messages": value}
    if not isinstance(value, dict):
        value = {}
    document = {key: item for key, item in value.items() if item is not None}
    if isinstance(document.get("extra_body"), dict):  # OpenAI's client sends these keys as its own
        document |= document.pop("extra_body")
    messages = _unwrapped(_take_messages(document))
    if isinstance(messages, list):
        messages = [*map(_from_sharegpt, messages)]
    document["messages"] = checked_messages(messages)
    if system := document.pop("system", None):  # as in Anthropic's requests
        document["messages"] = [{"role": "system", "content": system}, *messages]
    if "tools" not in document and isinstance(document.get("functions"), list):
        functions = document.pop("functions")
        document["tools"] = [{"type": "function", "function": each} for each in functions]
    if isinstance(document.get("tools"), str):
        document["tools"] = _unwrapped(document["tools"] or None)
    return document


def _take_messages(document: Document) -> Json:
    if "messages" in document:
        return document["messages"]
    for key in ("conversations", "conversation"):
        if key in document:
            return document.pop(key)
    if "prompt" in document and "completion" in document:
        prompt, completion = document.pop("prompt"), document.pop("completion")
        return [*_as_messages(prompt, "user"), *_as_messages(completion, "assistant")]
    raise TokenizerError(
        'expected a list of messages, or an object with "messages", "conversations", '
        'or "prompt" and "completion"'
    )


def _as_messages(value: Json, role: str) -> list[Json]:
    return value if isinstance(value, list) else [{"role": role, "content": value}]


def _unwrapped(value: Json) -> Json:
    """Tables often hold a list as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        return parse(value)
    return value


def _from_sharegpt(message: Json) -> Json:
    if not isinstance(message, dict) or "role" in message or "from" not in message:
        return message
    speaker = message["from"]
    role = _SHAREGPT_ROLES.get(speaker, speaker) if isinstance(speaker, str) else speaker
    others = {key: value for key, value in message.items() if key not in ("from", "value")}
    return {"role": role, "content": message.get("value"), **others}


def request_from(document: Document) -> Request:
    """`document` is in the usual form."""
    variables = {key: document[key] for key in _VARIABLES if document.get(key) is not None}
    variables |= _setting(document, "chat_template_kwargs", dict, {})
    continues = bool(variables.get("continue_final_message"))
    return Request(
        document["messages"],
        read_tools(document.get("tools")),
        _setting(document, "add_generation_prompt", bool, not continues),
        variables,
        tuple(key for key in document if key not in _READ),
    )


def _setting(document: dict[str, Json], key: str, kind: type, default: Json) -> Json:
    value = document.get(key)
    if value is not None and not isinstance(value, kind):
        expected = "an object" if kind is dict else "true or false"
        raise TokenizerError(f"{key}: expected {expected}, found {quote(value)}")
    return default if value is None else value


def parse(text: str) -> Json:
    """JSON, or the same thing as Python prints it."""
    text = text.removeprefix("\ufeff").strip()
    if text.startswith("```"):  # copied with its Markdown fence
        text = text.partition("\n")[2].removesuffix("```")
    return plain(_parse(text), "the conversation")


def _parse(text: str) -> Json:
    if not text:
        raise TokenizerError("the conversation is empty")
    if len(text) > MAX_CONVERSATION:
        raise TokenizerError(
            f"the conversation has {len(text):,} characters, past the limit of {MAX_CONVERSATION:,}"
        )
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}, column {error.colno}: {error.msg}"
    except (RecursionError, ValueError):
        raise TokenizerError(
            "the conversation is nested too deeply, or has a huge number"
        ) from None
    if text[0] in "[{" and len(text) <= _MAX_PYTHON:
        try:
            return ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            pass
    raise TokenizerError(f"the conversation is not valid JSON: {fault}")
