"""Text that the template left out of the conversation, or garbled."""

import re
from collections.abc import Iterator

from viz.analysis.chat.findings.places import numbered, template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Field, Rendering
from viz.analysis.chat.tokenizer import TAG
from viz.analysis.chat.variations import usual_role_for
from viz.analysis.finding import Finding
from viz.analysis.wording import listed
from viz.core.errors import quote

_WORD_CHARACTER = re.compile(r"\w")
_THINKING = re.compile(r"<\/?think>|\[\/?THINK\]")
# A word such as /no_think, which the template looks for in a text.
_SOUGHT_WORD = re.compile(r"""(["'])([/#@!]\w[\w-]*)\1\s+(?:not\s+)?in\b""")
_PRINTED_PART = ("'text': '", "'text': \"")

_WHAT_TO_DO = {
    "content": "Put the text where this template reads it, such as in a user message.",
    "reasoning": "Most templates do this to earlier turns on purpose. Keep what matters in the "
    "content.",
    "tool call": "Use a template that knows tool calls, or write the call into the content.",
}


def dropped(chat: EncodedChat) -> Iterator[Finding]:
    lost: dict[str, dict[int, str]] = {}
    switches: dict[str, int] = {}
    for what, index, text in dropped_texts(chat.rendering):
        if what == "content":
            for word in _sought_words(chat.template.source):
                if word in text:
                    switches[word], text = index, text.replace(word, "")
            if switches and not _WORD_CHARACTER.search(text):
                continue
            what = "role" if _is_dropped_for_its_role(chat, index, text) else what
        lost.setdefault(what, {}).setdefault(index, text)
    if switches:
        yield _switch(chat, switches)
    if by_role := lost.pop("role", None):
        yield _dropped_role(chat, list(by_role))
    for what, texts in lost.items():
        indexes = list(texts)
        if what == "tools":
            yield Finding(
                rule="dropped",
                severity="warning",
                title="The template dropped tools",
                message=f"The model never sees {numbered(indexes, 'tool')}.",
                place=f"tools[{indexes[0]}]",
                fix="Use a template that reads `tools`, or describe them in a message.",
            )
            continue
        yield Finding(
            rule="dropped",
            severity="note" if what == "reasoning" else "warning",
            title=f"The template dropped {'a tool call' if what == 'tool call' else what}",
            message=f"The model never sees this {what} of {numbered(indexes)}: "
            f"{quote(texts[indexes[0]].strip())}.",
            place=f"messages[{indexes[0]}]",
            fix=_WHAT_TO_DO[what],
            spans=tuple(part.span for part in chat.parts if part.message in texts),
            messages=tuple(indexes),
        )


def _sought_words(source: str) -> list[str]:
    """The longest first, since one may hold another."""
    return sorted({word for _, word in _SOUGHT_WORD.findall(source)}, key=len, reverse=True)


def _switch(chat: EncodedChat, switches: dict[str, int]) -> Finding:
    source, indexes = chat.template.source, sorted(set(switches.values()))
    test = next(found for found in _SOUGHT_WORD.finditer(source) if found[2] in switches)
    line = source.count("\n", 0, test.start()) + 1
    return Finding(
        rule="switch",
        severity="note",
        title="The template read a switch",
        message=f"It looks for {listed([*map(quote, switches)])}, finds it in "
        f"{numbered(indexes)}, and takes it out of the message.",
        place=template_place(line),
        fix="Nothing needs to change.",
        messages=tuple(indexes),
        line=line,
    )


def _is_dropped_for_its_role(chat: EncodedChat, index: int, text: str) -> bool:
    """Whether the same message is written once it has a usual role."""
    return any(
        variation.added[index] != chat.messages[index]
        and other.count(text.strip()) > chat.text.count(text.strip())
        for variation, other in chat.variations("usual_roles")
    )


def _dropped_role(chat: EncodedChat, indexes: list[int]) -> Finding:
    role = chat.messages[indexes[0]]["role"]
    return Finding(
        rule="dropped",
        severity="warning",
        title="The template dropped a message for its role",
        message=f"It does not know the role {quote(role)}, so the model never sees "
        f"{numbered(indexes)}.",
        place=f"messages[{indexes[0]}]",
        fix=f"Change the role to {quote(usual_role_for(role))}, which this template writes.",
        messages=tuple(indexes),
    )


def dropped_media(chat: EncodedChat) -> Iterator[Finding]:
    """A template writes a placeholder of its own for a picture, so marks cannot follow it."""
    for variation, text in chat.variations("no_media"):
        if text == chat.text:
            indexes = [at for at, each in enumerate(chat.messages) if each != variation.added[at]]
            yield Finding(
                rule="dropped",
                severity="warning",
                title="The template dropped a picture or other file",
                message=f"It writes nothing for the one in {numbered(indexes)}.",
                place=f"messages[{indexes[0]}]",
                fix="Use a model that takes such parts, and the name that its template has for "
                "their type.",
                messages=tuple(indexes),
            )


def dropped_texts(rendering: Rendering) -> Iterator[tuple[str, int, str]]:
    """What was dropped, the index of its message or tool, and the text."""
    tools = [field for field in rendering.fields if field.author == "tools"]
    shown = {field.item for field in tools if field.written}
    for field in rendering.fields:
        if field.item is None:
            continue
        if field.author == "tools":
            if field.item not in shown:
                yield "tools", field.item, field.text
        elif field.kind in ("tool_name", "arguments", "argument"):
            if field.text.strip("{} ") and not field.written:
                yield "tool call", field.item, field.text
        elif text := _missing_words(field):
            is_reasoning = field.kind == "reasoning" or (field.written and _THINKING.search(text))
            yield "reasoning" if is_reasoning else "content", field.item, text


def _missing_words(field: Field) -> str | None:
    """Templates trim spaces, and take tags off to write them again. That loses nothing."""
    if not field.written:
        return field.text if field.text.strip() else None
    for start, end in field.missing:
        if _WORD_CHARACTER.search(TAG.sub("", field.text[start:end])):
            return field.text[start:end]
    return None


def mangled(chat: EncodedChat) -> Iterator[Finding]:
    fields = list(mangled_fields(chat.rendering))
    for kind, title, fault, fix in (
        (
            "arguments",
            "Tool arguments were encoded twice",
            "are a JSON string, which the template encoded again",
            "Give the arguments as an object.",
        ),
        (
            "content",
            "A list of parts was printed as Python",
            "are a list, where the template expects a string",
            "Give the content as one string.",
        ),
    ):
        if found := [field for field in fields if field.kind == kind]:
            indexes = list(dict.fromkeys(field.item or 0 for field in found))
            noun = "arguments" if kind == "arguments" else "parts"
            yield Finding(
                rule="mangled",
                severity="warning",
                title=title,
                message=f"The {noun} in {numbered(indexes)} {fault}.",
                place=f"messages[{indexes[0]}]",
                fix=fix,
                spans=tuple(field.written for field in found if field.written),
                messages=tuple(indexes),
            )


def mangled_fields(rendering: Rendering) -> Iterator[Field]:
    text = rendering.text
    for field in rendering.fields:
        if not field.written:
            continue
        start = field.written[0]
        printed = field.kind == "content" and text.endswith(_PRINTED_PART, 0, start)
        if printed or (field.kind == "arguments" and text.endswith('"', 0, start)):
            yield field
