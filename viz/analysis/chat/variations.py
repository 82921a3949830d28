"""The same conversation with one change. Findings compare its text with the real one."""

from collections.abc import Iterator

from viz.analysis.chat.conversation import USUAL_ROLES, Message
from viz.analysis.chat.sandbox.protocol import Json, Variation

_MOST_REPLIES = 10  # the last, and as many of the first as make up this number
_MOST_CHARACTERS = 500_000  # in all of the earlier turns together
_REPLY = {"role": "assistant", "content": "Yes."}
_QUESTION = {"role": "user", "content": "Go on."}
_MEDIA = ("image", "audio", "video", "file", "document")  # in a type, such as `image_url`


def changed_messages(
    given: list[Message], messages: list[Message], prompt: bool
) -> list[Variation]:
    """Only those that apply. `given` still has the nulls that were taken out of `messages`."""
    with_nulls = [
        message | {"content": None} if original.get("content", "") is None else message
        for original, message in zip(given, messages, strict=True)
    ]
    variations = [
        Variation("no_media", 0, [*map(_without_media, messages)], prompt),
        Variation("nulls", 0, with_nulls, prompt),
        Variation("usual_roles", 0, [*map(_with_usual_role, messages)], prompt),
    ]
    return [variation for variation in variations if variation.added != messages]


def _is_media(part: Json) -> bool:
    return isinstance(part, dict) and any(word in str(part.get("type")) for word in _MEDIA)


def _without_media(message: Message) -> Message:
    parts = message.get("content")
    if not isinstance(parts, list):
        return message
    return message | {"content": [part for part in parts if not _is_media(part)]}


def _with_usual_role(message: Message) -> Message:
    role = message["role"]
    return message if role in USUAL_ROLES else message | {"role": usual_role_for(role)}


def usual_role_for(role: str) -> str:
    """The role that an unusual one most likely stands for."""
    role = role.strip().lower()
    if role in USUAL_ROLES:
        return role
    if role in ("gpt", "bot", "ai", "model"):
        return "assistant"
    return {"developer": "system", "function": "tool", "ipython": "tool"}.get(role, "user")


def other_turns(messages: list[Message], prompt: bool, size: int) -> Iterator[Variation]:
    """The conversation as it was before and after each reply, and as it will be."""
    count = len(messages)
    if messages[-1]["role"] != "assistant":
        yield Variation("later", count, [_REPLY, _QUESTION], prompt)
    elif prompt:
        yield Variation("no_prompt", count, [], False)
    else:
        yield Variation("later", count, [_QUESTION], False)
    replies = reply_indexes(messages)
    most = min(_MOST_REPLIES, max(2, _MOST_CHARACTERS // (2 * size)))
    for index in [*replies[:-1][: most - 1], *replies[-1:]]:
        yield Variation("earlier", index, [], True)
        if index + 1 < count:
            yield Variation("earlier", index + 1, [], False)


def reply_indexes(messages: list[Message]) -> list[int]:
    """The assistant's messages that answer someone else's."""
    roles = [message["role"] for message in messages]
    return [at for at in range(1, len(roles)) if roles[at] == "assistant" != roles[at - 1]]
