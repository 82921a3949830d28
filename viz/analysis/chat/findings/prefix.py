"""Do the tokens of earlier turns stay the same as the conversation grows?

A prefix cache reuses the work on the tokens that two prompts start with, and a training mask is
often made by measuring how much each turn adds. Both assume that turns only ever add tokens.
"""

from collections.abc import Iterator
from os.path import commonprefix

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.findings.finding import ChatFinding, template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Variation
from viz.core.errors import quote
from viz.core.pipeline import Pipeline

MAX_EARLIER = 10  # of the conversation's earlier states, the latest are tried
_MAX_CHARACTERS = 500_000  # in all of them together
_CONTEXT = 40  # characters each side of a turn's end, whose tokens could depend on each other
_REPLY = {"role": "assistant", "content": "Yes."}
_QUESTION = {"role": "user", "content": "Go on."}


def variations_for(messages: list[Message], prompt: bool, size: int) -> list[Variation]:
    """The conversation as it was before and after each reply, latest first, and as it will be."""
    count = len(messages)
    earlier = [
        Variation(keep, [], add_generation_prompt=keep == index)
        for index in reversed(range(1, count))
        if messages[index]["role"] == "assistant" != messages[index - 1]["role"]
        for keep in (index + 1, index)
        if keep < count
    ]
    earlier = earlier[: min(MAX_EARLIER, max(2, _MAX_CHARACTERS // size))]
    if messages[-1]["role"] != "assistant":
        return [*earlier, Variation(count, [_REPLY, _QUESTION], prompt)]
    return earlier if prompt else [*earlier, Variation(count, [_QUESTION], prompt)]


def unstable_prefix(chat: EncodedChat) -> Iterator[ChatFinding]:
    for variation, other in zip(chat.job.variations, chat.rendering.variations, strict=True):
        if other is None or variation.keep == 0:
            continue
        before, after = (chat.text, other) if variation.added else (other, chat.text)
        position = _first_change(chat.pipeline, before, after)
        if position is None:
            continue
        if position < len(chat.text) and (changed := chat.tokens_in((position, position + 1))):
            position = min(position, chat.spans[changed.start][0])
        if variation.added:
            when = "When the next turn is added"
            end = len(chat.text)
        else:
            when = f"When message {variation.keep + 1} is added"
            later = (part for part in chat.parts if (part.message or 0) >= variation.keep)
            end = next((part.span[0] for part in later if part.span[0] > position), len(after))
        if after.startswith(before):
            change = f"{quote(before[position:])} at the end joins the text after it in new tokens"
        else:
            was, now = (quote(text[position:], 30) for text in (before, after))
            change = f"{was} becomes {now}"
        kept = chat.tokens_in((position, end)).start
        line = chat.line_at(position)
        yield ChatFinding(
            rule="unstable_prefix",
            severity="note" if variation.added else "warning",
            title="Earlier tokens change when a turn is added",
            message=f"{when}, {change}. A prefix cache keeps only the first {kept:,} tokens, and "
            "a training mask made turn by turn is wrong from there.",
            place=template_place(line),
            fix="Make masks from the whole conversation, and train on each reply with the prompt "
            "that it really had.",
            spans=((position, end),),
            line=line,
        )
        return


def _first_change(pipeline: Pipeline, before: str, after: str) -> int | None:
    """Where the tokens of `before` stop being the first tokens of `after`."""
    if not after.startswith(before):
        return len(commonprefix([before, after]))  # noqa: RUF071
    start = max(len(before) - _CONTEXT, 0)
    old = pipeline.trace(before[start:], add_special_tokens=False)
    new = pipeline.trace(after[start : len(before) + _CONTEXT], add_special_tokens=False).ids
    for index, token_id in enumerate(old.ids):
        if new[index : index + 1] != [token_id]:
            return start + old.sequences[0].spans[index][0]
    return None
