"""Reads what people paste: an OpenAI-style request, or a list of messages."""

import ast
import json
from dataclasses import dataclass, field

from viz.analysis.chat.conversation import Message, plain, read_messages, read_tools
from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION, Json
from viz.core.errors import TokenizerError, quote

SAMPLE_REQUEST = '[{"role": "user", "content": "What is the capital of France?"}]'

# Keys of a request that servers pass on to the template.
_VARIABLES = ("documents", "reasoning_effort", "continue_final_message")
_MAX_PYTHON = 200_000  # characters; Python's own parser needs much memory


@dataclass(frozen=True)
class Request:
    messages: list[Message]  # as they were given
    tools: list[Json] | None = None
    add_generation_prompt: bool = True
    variables: dict[str, Json] = field(default_factory=dict)

    def to_json(self) -> str:
        document = {
            "messages": self.messages,
            "tools": self.tools,
            "add_generation_prompt": self.add_generation_prompt,
            "chat_template_kwargs": self.variables,
        }
        return json.dumps(document)


def read_request(text: str) -> Request:
    text = text.removeprefix("\ufeff").strip()
    if text.startswith("```"):  # copied with its Markdown fence
        text = text.partition("\n")[2].removesuffix("```")
    document = plain(_parse(text), "the conversation")
    if isinstance(document, dict) and "role" in document:
        document = [document]
    if isinstance(document, list):
        document = {"messages": document}
    if not isinstance(document, dict) or "messages" not in document:
        raise TokenizerError('expected a list of messages, or a request with "messages"')
    messages = document["messages"]
    read_messages(messages)
    if "system" in document:  # as in Anthropic's requests
        messages = [{"role": "system", "content": document["system"]}, *messages]
    variables = {key: document[key] for key in _VARIABLES if document.get(key) is not None}
    variables |= _setting(document, "chat_template_kwargs", dict, {})
    continues = bool(variables.get("continue_final_message"))
    prompt = _setting(document, "add_generation_prompt", bool, not continues)
    return Request(messages, read_tools(document.get("tools")), prompt, variables)


def _setting(document: dict[str, Json], key: str, kind: type, default: Json) -> Json:
    value = document.get(key)
    if value is not None and not isinstance(value, kind):
        expected = "an object" if kind is dict else "true or false"
        raise TokenizerError(f"{key}: expected {expected}, found {quote(value)}")
    return default if value is None else value


def _parse(text: str) -> Json:
    """JSON, or the same thing as Python prints it."""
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
        if error.msg == "Extra data":
            fault += ". Give one conversation at a time"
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
