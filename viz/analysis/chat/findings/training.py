"""Masks that would teach a model nothing, or never to stop."""

import re
from collections.abc import Iterator

from viz.analysis.chat.findings.places import numbered, template_place
from viz.analysis.chat.mask import Mask
from viz.analysis.chat.result import EncodedChat
from viz.analysis.finding import Finding
from viz.analysis.wording import counted
from viz.core.errors import quote


def of_mask(chat: EncodedChat, mask: Mask) -> Iterator[Finding]:
    marker_faults = list(_marker_ids(chat))
    yield from marker_faults
    if not mask.ranges:
        yield _nothing_trained(chat, mask, bool(marker_faults))
    yield from _stop_outside_mask(chat, mask)
    if mask.source == "replies" and not chat.stand_in:
        yield Finding(
            rule="no_generation_tag",
            severity="warning",
            title="Transformers' mask is empty for this template",
            message="It has no {% generation %} tag, so a trainer that asks for the assistant's "
            "tokens gets none. The mask here is tokentrace's: each reply through its stop token.",
            place=template_place(None),
            fix="Put {% generation %} and {% endgeneration %} round the reply and its stop token, "
            "or give your trainer a response marker.",
        )


def _nothing_trained(chat: EncodedChat, mask: Mask, marker_is_cut: bool) -> Finding:
    marker = chat.request.marker
    if all(message["role"] != "assistant" for message in chat.messages):
        cause, fix = "No message is the assistant's.", "Add a reply."
    elif marker_is_cut:
        cause, fix = "The marker's ids are nowhere among these.", "Use a marker whose ids are."
    elif marker and marker not in chat.text:
        cause = f"The marker {quote(marker)} is not in the text."
        fix = "Copy it from what the template writes before a reply."
    elif mask.source == "template":
        cause = "The template's {% generation %} tag marks no text here."
        fix = "Put the tag round the reply and its stop token."
    else:
        cause, fix = "No reply has any text.", "Write one."
    return Finding(
        rule="nothing_trained",
        severity="error",
        title="Nothing is trained on",
        message=f"{cause} Every label would be -100.",
        place="messages",
        fix=fix,
    )


def _stop_outside_mask(chat: EncodedChat, mask: Mask) -> Iterator[Finding]:
    stops = {
        reply.message: reply.stop
        for reply in mask.replies
        if reply.stop is not None
        and not mask.values[reply.stop]
        and any(mask.values[reply.tokens.start : reply.stop])
    }
    if not stops:
        return
    first = next(iter(stops.values()))
    line = chat.line_at(chat.spans[first][0])
    yield Finding(
        rule="stop_outside_mask",
        severity="error",
        title="The stop token is not trained on",
        message=f"{quote(chat.trace.tokens[first])} ends {numbered(list(stops))}, but lies outside "
        "the mask. The model never learns to stop.",
        place=template_place(line),
        fix="Move {% endgeneration %} to after the stop token.",
        spans=tuple(chat.spans[stop] for stop in stops.values()),
        messages=tuple(stops),
        line=line,
    )


def _marker_ids(chat: EncodedChat) -> Iterator[Finding]:
    """A collator encodes its marker alone, and looks for those ids."""
    if not (marker := chat.request.marker):
        return
    alone = chat.pipeline.trace(marker, add_special_tokens=False)
    missed = []
    for found in re.finditer(re.escape(marker), chat.text):
        tokens = chat.tokens_in(found.span())
        # The first may be a space that the tokenizer adds before the text.
        if alone.ids not in (chat.ids[at : tokens.stop] for at in (tokens.start, tokens.start + 1)):
            missed.append(found.span())
    if not missed:
        return
    tokens = chat.tokens_in(missed[0])
    in_context = slice(tokens.start, tokens.stop)
    yield Finding(
        rule="marker_ids",
        severity="error",
        title="The marker has other ids in context",
        message=f"Alone it is {quote(alone.tokens, 120)}, but in the text it is "
        f"{quote(chat.trace.tokens[in_context], 120)}. A collator misses it "
        f"{counted(len(missed), 'time')} here.",
        place="marker",
        fix="Use a marker that starts and ends where tokens do, or give the collator the ids "
        f"{chat.ids[in_context]}.",
        spans=tuple(missed),
    )
