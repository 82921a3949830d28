"""Pictures, sounds and files that the template leaves out.

A template writes a placeholder of its own for one, so marks cannot show whether it was used. The
conversation is rendered again without them, and the texts are compared.
"""

from collections.abc import Iterator

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.findings.finding import ChatFinding, numbered
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Json, Variation

_MEDIA = ("image", "audio", "video", "file", "document")  # in a type, such as `image_url`


def _is_media(part: Json) -> bool:
    return isinstance(part, dict) and any(word in str(part.get("type")) for word in _MEDIA)


def _without_media(message: Message) -> Message:
    parts = message.get("content")
    if not isinstance(parts, list):
        return message
    return message | {"content": [part for part in parts if not _is_media(part)]}


def media_variations(messages: list[Message], prompt: bool) -> list[Variation]:
    """The only variation that keeps no message as it is, or none if there are no media."""
    without = [_without_media(message) for message in messages]
    return [] if without == messages else [Variation(0, without, prompt)]


def dropped_media(chat: EncodedChat) -> Iterator[ChatFinding]:
    for variation, text in zip(chat.job.variations, chat.rendering.variations, strict=True):
        if variation.keep == 0 and text == chat.text:
            indexes = [at for at, each in enumerate(chat.messages) if each != variation.added[at]]
            yield ChatFinding(
                rule="dropped",
                severity="warning",
                title="The template dropped a picture or other file",
                message=f"It writes nothing for the one in {numbered(indexes)}.",
                place=f"messages[{indexes[0]}]",
                fix="Use a model that takes such parts, and the name that its template has for "
                "their type.",
                messages=tuple(indexes),
            )
