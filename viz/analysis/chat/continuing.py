"""`continue_final_message`: the text stops where the last message does, for the model to go on.

As in Transformers, a marker is added to that message, and the text is cut where the marker lands.
"""

from dataclasses import replace

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.sandbox.protocol import Rendering
from viz.core.errors import TokenizerError

_MARKER = "CONTINUE_FINAL_MESSAGE_TAG "


def with_marker(messages: list[Message]) -> list[Message]:
    content = messages[-1].get("content")
    if isinstance(content, str):
        return [*messages[:-1], messages[-1] | {"content": content + _MARKER}]
    parts = list(content) if isinstance(content, list) else []
    for index, part in reversed(list(enumerate(parts))):
        if isinstance(part, dict) and isinstance(part.get("text"), str):
            parts[index] = part | {"text": part["text"] + _MARKER}
            return [*messages[:-1], messages[-1] | {"content": parts}]
    raise TokenizerError("continue_final_message: the last message has no text to continue")


def cut_at_marker(rendering: Rendering) -> Rendering:
    end = rendering.text.rfind(_MARKER.strip())
    if end < 0:
        raise TokenizerError("continue_final_message: the template drops the last message")
    if not rendering.text.startswith(_MARKER, end):  # the template trims messages
        end = len(rendering.text[:end].rstrip())
    parts = [
        part._replace(span=(part.span[0], min(part.span[1], end)))
        for part in rendering.parts
        if part.span[0] < end
    ]
    return replace(rendering, text=rendering.text[:end], parts=parts)
