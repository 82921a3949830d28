"""OpenAI publishes no template for its hosted chat models, only a rule that estimates a prompt.

The rule is in its cookbook's "How to count tokens with tiktoken".
"""

from dataclasses import dataclass

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.request import Request
from viz.analysis.wording import listed
from viz.core.pipeline import Pipeline

CHAT_ENCODINGS = ("cl100k_base", "o200k_base")
# gpt-oss has open weights, and its own template beside them.
TEMPLATE_ON_THE_HUB = {"o200k_harmony": "openai/gpt-oss-20b"}

_PER_MESSAGE = 3
_PER_NAME = 1
_FOR_THE_REPLY = 3


@dataclass(frozen=True)
class Estimate:
    total: int
    messages: tuple[int, ...]  # the tokens of each message's content and name
    left_out: tuple[str, ...]  # what this request has, and the rule does not count

    @property
    def own(self) -> int:
        return sum(self.messages)

    @property
    def explanation(self) -> str:
        rule = (
            "OpenAI's published rule counts 3 tokens for each message, its role and its content, "
            "1 more for a name, and 3 for the reply."
        )
        if self.left_out:
            return f"{rule} It leaves out this request's {listed(self.left_out)}."
        return f"{rule} It leaves out tools, pictures, response formats and the model's reasoning."


def estimate(pipeline: Pipeline, request: Request) -> Estimate:
    def count(text: str) -> int:
        return len(pipeline.encode(text, add_special_tokens=False))

    total, own = _FOR_THE_REPLY, []
    for message in request.messages:
        own.append(sum(map(count, _texts(message))))
        total += _PER_MESSAGE + count(message["role"]) + own[-1]
        total += _PER_NAME if isinstance(message.get("name"), str) else 0
    return Estimate(total, tuple(own), _left_out(request))


def _texts(message: Message) -> list[str]:
    content = message.get("content")
    parts = content if isinstance(content, list) else [content]
    values = [part.get("text") if isinstance(part, dict) else part for part in parts]
    return [value for value in (*values, message.get("name")) if isinstance(value, str)]


def _left_out(request: Request) -> tuple[str, ...]:
    messages = request.messages
    lists = [each["content"] for each in messages if isinstance(each.get("content"), list)]
    parts = [part for content in lists for part in content if isinstance(part, dict)]
    has = {
        "tools": request.tools,
        "tool calls": any(each.get("tool_calls") or each.get("function_call") for each in messages),
        "pictures and other files": any("text" not in part for part in parts),
        "response format": "response_format" in request.other_keys,
    }
    return tuple(name for name, present in has.items() if present)
