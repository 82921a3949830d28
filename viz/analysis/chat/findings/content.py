"""Text that the template added to the conversation, left out of it, or garbled."""

import re
from collections.abc import Iterator

from viz.analysis.chat.findings.finding import ChatFinding, numbered, template_place
from viz.analysis.chat.findings.tokens import TAG
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Field, Rendering
from viz.analysis.wording import counted
from viz.core.aligned import Span
from viz.core.errors import quote

# Three words in a row, or a run of a script that is written without spaces.
_PROSE = re.compile(r"\b[^\W\d_]+,? [^\W\d_]+,? [^\W\d_]+|[\u0e00-\u0eff\u3040-\u9fff]{6}")
_ROLE = r"(?:system|developer|user|assistant)\b:?"
_HEADER = re.compile(rf"\s*(?:{_ROLE}\s*)?", re.IGNORECASE)
_NEXT_HEADER = re.compile(rf"\n{_ROLE}\Z", re.IGNORECASE)
_WORD_CHARACTER = re.compile(r"\w")
_THINKING = re.compile(r"<\/?think>|\[\/?THINK\]")
_PRINTED_PART = ("'text': '", "'text': \"")

_WHAT_TO_DO = {
    "content": "Put the text where this template reads it, such as in a user message.",
    "reasoning": "Most templates do this to earlier turns on purpose. Keep what matters in the "
    "content.",
    "tool call": "Use a template that knows tool calls, or write the call into the content.",
}


def hidden_prompt(chat: EncodedChat) -> Iterator[ChatFinding]:
    spans = [span for stretch in chat.template_spans for span in _prose_in(chat, stretch)]
    if not spans:
        return
    tokens = len({index for span in spans for index in chat.tokens_in(span)})
    has_own = any(message["role"] in ("system", "developer") for message in chat.messages)
    line = chat.line_at(spans[0][0])
    yield ChatFinding(
        rule="hidden_prompt",
        severity="note",
        title="Instructions that you did not write" if has_own else "A hidden system prompt",
        message=f"The template adds {counted(tokens, 'token')} of its own words to the prompt: "
        f"{quote(chat.text[slice(*spans[0])], 90)}.",
        place=template_place(line),
        fix="Edit the template to change them."
        if has_own
        else "A system message of your own replaces it in most templates.",
        spans=tuple(spans),
        line=line,
    )


def _prose_in(chat: EncodedChat, stretch: Span) -> Iterator[Span]:
    """The runs between tags and special tokens that read as sentences, less a role's name."""
    text, (start, last) = chat.text, stretch
    if not _PROSE.search(text, start, last):
        return
    special = {token.id for token in chat.pipeline.added_tokens if token.special}
    breaks = [tag.span() for tag in TAG.finditer(text, start, last)]
    breaks += [chat.spans[index] for index in chat.tokens_in(stretch) if chat.ids[index] in special]
    for end, resume in [*sorted(breaks), (last, last)]:
        if _PROSE.search(text, start, end) and (header := _HEADER.match(text, start, end)):
            prose = _NEXT_HEADER.sub("", text[header.end() : end].rstrip()).rstrip()
            yield header.end(), header.end() + len(prose)
        start = max(start, resume)


def dropped(chat: EncodedChat) -> Iterator[ChatFinding]:
    lost: dict[str, dict[int, str]] = {}
    for what, index, text in dropped_texts(chat.rendering):
        lost.setdefault(what, {}).setdefault(index, text)
    for what, texts in lost.items():
        indexes = list(texts)
        if what == "tools":
            yield ChatFinding(
                rule="dropped",
                severity="warning",
                title="The template dropped tools",
                message=f"The model never sees {numbered(indexes, 'tool')}.",
                place=f"tools[{indexes[0]}]",
                fix="Use a template that reads `tools`, or describe them in a message.",
            )
            continue
        yield ChatFinding(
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


def mangled(chat: EncodedChat) -> Iterator[ChatFinding]:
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
            yield ChatFinding(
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


def estimated_authors(chat: EncodedChat) -> Iterator[ChatFinding]:
    if not chat.rendering.exact:
        yield ChatFinding(
            rule="estimated_authors",
            severity="note",
            title="Authors are estimated",
            message="The template does something that tokentrace cannot follow character by "
            "character. The text and the ids are exact; who wrote what may be off in places.",
            place=template_place(None),
            fix="Nothing needs to change.",
        )
