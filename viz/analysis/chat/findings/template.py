"""Text that the template adds of its own accord, and how the template itself was read."""

import re
from collections.abc import Iterator
from functools import lru_cache

from viz.analysis.chat.findings.places import template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.tokenizer import TAG
from viz.analysis.finding import Finding
from viz.analysis.wording import counted, listed
from viz.core.aligned import Span
from viz.core.errors import quote

# Three words in a row, or a run of a script that is written without spaces.
_PROSE = re.compile(r"\b[^\W\d_]+,? [^\W\d_]+,? [^\W\d_]+|[\u0e00-\u0eff\u3040-\u9fff]{6}")
_ROLE = r"(?:system|developer|user|assistant)\b:?"
_HEADER = re.compile(rf"\s*(?:{_ROLE}\s*)?", re.IGNORECASE)
_NEXT_HEADER = re.compile(rf"\n{_ROLE}\Z", re.IGNORECASE)
_INDENTED = re.compile(r"([ \t]+)(\S.*)")
_STRIPS_WHAT_FOLLOWS = ("-%}", "-}}", "-#}")


def hidden_prompt(chat: EncodedChat) -> Iterator[Finding]:
    spans = [span for stretch in chat.template_spans for span in _prose_in(chat, stretch)]
    if not spans:
        return
    tokens = len({index for span in spans for index in chat.tokens_in(span)})
    has_own = any(message["role"] in ("system", "developer") for message in chat.messages)
    line = chat.line_at(spans[0][0])
    yield Finding(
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
    ids, special = chat.ids, chat.tokenizer.special_ids
    breaks = [tag.span() for tag in TAG.finditer(text, start, last)]
    breaks += [chat.spans[index] for index in chat.tokens_in(stretch) if ids[index] in special]
    for end, resume in [*sorted(breaks), (last, last)]:
        if _PROSE.search(text, start, end) and (header := _HEADER.match(text, start, end)):
            prose = _NEXT_HEADER.sub("", text[header.end() : end].rstrip()).rstrip()
            yield header.end(), header.end() + len(prose)
        start = max(start, resume)


def indentation(chat: EncodedChat) -> Iterator[Finding]:
    indents = _indents(chat.template.source)
    leaks = [
        (line, (start, start + len(indents[line])))
        for (start, end), _, _, line in (chat.parts if indents else ())
        if line is not None and line in indents and chat.text.startswith(indents[line], start, end)
    ]
    if not leaks:
        return
    lines = sorted({line for line, _ in leaks})
    yield Finding(
        rule="indentation",
        severity="warning",
        title="The template's indentation reaches the prompt",
        message=f"The spaces that indent line{'s' * (len(lines) > 1)} {listed([*map(str, lines)])} "
        f"are written into the text, {counted(len(leaks), 'time')}.",
        place=template_place(lines[0]),
        fix="Start the line with {{- in place of {{, or do not indent it. If the model was "
        "trained with these spaces, leave them.",
        spans=tuple(span for _, span in leaks),
        line=lines[0],
    )


@lru_cache(maxsize=8)
def _indents(source: str) -> dict[int, str]:
    """By line, the indentation that Jinja keeps and that lays out code, as against prose."""
    indents, before = {}, ""
    for number, text in enumerate(source.split("\n"), 1):
        if (found := _INDENTED.match(text)) and not before.endswith(_STRIPS_WHAT_FOLLOWS):
            indent, rest = found.groups()
            is_code = rest.startswith(("{{", "<|")) or (before.startswith("{%") and "{{" in rest)
            if is_code and not rest.startswith(("{{-", "{%", "{#")):
                indents[number] = indent
        before = text.strip() or before
    return indents


def taken_from_json(chat: EncodedChat) -> Iterator[Finding]:
    if where := chat.template.taken_from:
        yield Finding(
            rule="template_in_json",
            severity="note",
            title=f"The template was taken out of {where}",
            message="Other programs would take the JSON itself for the template.",
            place=template_place(None),
            fix="Give them the Jinja source alone.",
        )


def estimated_authors(chat: EncodedChat) -> Iterator[Finding]:
    if not chat.rendering.exact:
        yield Finding(
            rule="estimated_authors",
            severity="note",
            title="Authors are estimated",
            message="The template does something that tokentrace cannot follow character by "
            "character. The text and the ids are exact; who wrote what may be off in places.",
            place=template_place(None),
            fix="Nothing needs to change.",
        )
