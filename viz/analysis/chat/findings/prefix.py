"""Do the tokens of earlier turns stay the same as the conversation grows?

A prefix cache reuses the work on the tokens that two prompts start with, and a training mask is
often made by measuring how much each turn adds. Both assume that turns only ever add tokens.
"""

from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.chat.findings.places import template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Variation
from viz.analysis.chat.variations import reply_indexes
from viz.analysis.finding import Finding
from viz.analysis.shared_start import shared_start
from viz.analysis.wording import counted
from viz.core.errors import quote

_CONTEXT = 40  # characters each side of a turn's end, whose tokens could depend on each other


class _Break(NamedTuple):
    position: int  # where the two texts' tokens part
    variation: Variation
    before: str
    after: str


def unstable_prefix(chat: EncodedChat) -> Iterator[Finding]:
    breaks: list[_Break] = []
    tried = list(chat.variations("earlier", "later"))
    for variation, other in tried:
        before, after = (chat.text, other) if variation.added else (other, chat.text)
        if (position := _first_change(chat, before, after)) is not None:
            if position < len(chat.text) and (changed := chat.tokens_in((position, position + 1))):
                position = min(position, chat.spans[changed.start][0])
            breaks.append(_Break(position, variation, before, after))
    if not breaks:
        return
    position, variation, before, after = min(
        breaks, key=lambda each: (each.position, each.variation.keep)
    )
    if after.startswith(before):
        change = f"{quote(before[position:])} at the end joins the text after it in new tokens"
    else:
        was, now = (quote(text[position:], 30) for text in (before, after))
        change = f"{was} becomes {now}"
    later = (part for part in chat.parts if (part.message or 0) >= variation.keep)
    end = next((part.span[0] for part in later if part.span[0] > position), len(chat.text))
    kept = chat.tokens_in((position, end)).start
    when = "Once the next turn is added" if variation.added else "As later turns are added"
    turns = _turn_by_turn(chat, [each for each, _ in tried], [each.variation for each in breaks])
    line = chat.line_at(position)
    yield Finding(
        rule="unstable_prefix",
        severity="note" if all(each.variation.added for each in breaks) else "warning",
        title="Earlier tokens change when a turn is added",
        message=f"{when}, {change}. The earliest break comes after {counted(kept, 'token')}: a "
        f"prefix cache keeps only those, and a mask made turn by turn is wrong from there.{turns}",
        place=template_place(line),
        fix="Make masks from the whole conversation, and train on each reply with the prompt "
        "that it really had.",
        spans=((position, end),),
        line=line,
    )


def _turn_by_turn(chat: EncodedChat, tried: list[Variation], broken: list[Variation]) -> str:
    """For each reply that was tried, whether the text up to its end is kept as it stood."""

    def is_broken(keep: int, *, prompt: bool) -> bool:
        return Variation("earlier", keep, [], prompt) in broken

    verdicts = []
    replies = reply_indexes(chat.messages)
    for index in replies:
        if Variation("earlier", index, [], True) not in tried:
            continue
        if is_broken(index + 1, prompt=False):
            verdict = "no, nor is its prompt" if is_broken(index, prompt=True) else "no"
        elif is_broken(index, prompt=True):
            verdict = "no, its prompt changes"
        elif index + 1 == len(chat.messages) and any(each.added for each in broken):
            verdict = "yes, until the next turn"
        else:
            verdict = "yes"
        verdicts.append(f"Message {index + 1}: {verdict}.")
    if not verdicts:
        return ""
    untried = len(replies) - len(verdicts)
    rest = f" Not tried: {counted(untried, 'reply', 'replies')}." if untried else ""
    return f" Is each turn kept as it first stood? {' '.join(verdicts)}{rest}"


def _first_change(chat: EncodedChat, before: str, after: str) -> int | None:
    """Where the tokens of `before` stop being the first tokens of `after`."""
    if not after.startswith(before):
        return shared_start(before, after)
    if after is chat.text and _added_token_starts_at(chat, len(before)):
        return None
    start = max(len(before) - _CONTEXT, 0)
    old = chat.tokenizer.totals.ids(before[start:])
    new = chat.tokenizer.totals.ids(after[start : len(before) + _CONTEXT])
    for index, token_id in enumerate(old):
        if new[index : index + 1] != [token_id]:
            trace = chat.pipeline.trace(before[start:], add_special_tokens=False)
            return start + trace.sequences[0].spans[index][0]
    return None


def _added_token_starts_at(chat: EncodedChat, position: int) -> bool:
    """No token reaches across such a place."""
    return any(
        chat.ids[index] in chat.tokenizer.added and chat.spans[index][0] == position
        for index in chat.tokens_in((position, position + 1))
    )
