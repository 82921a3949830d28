"""Which of a conversation's tokens are trained on."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.tokenizer import TAG
from viz.analysis.wording import counted
from viz.core.aligned import Span

# The template's `{% generation %}` tag, a response marker, or our own reading of the replies.
MaskSource = Literal["template", "marker", "replies"]
_SOURCES: dict[MaskSource, str] = {
    "template": "those that the template's {% generation %} tag marks, as in Transformers",
    "marker": "those after the marker, through the next stop token",
    "replies": "each reply through its stop token. This mask is tokentrace's own",
}


class Reply(NamedTuple):
    message: int
    tokens: range  # what the model would have to write, through the stop token
    stop: int | None  # the index of that token, if the template writes one


def replies_of(chat: EncodedChat) -> list[Reply]:
    """A reply starts after the header that asks for it, so it holds the tags of a tool call."""
    own = [part for part in chat.parts if part.author != "template"]
    own_starts = [*(part.span[0] for part in own), len(chat.text)]
    written: dict[int | None, Span] = {}  # from each message's first character to its last
    for part in own:
        written[part.message] = (written.get(part.message, part.span)[0], part.span[1])
    replies, earliest = [], 0
    for index, message in enumerate(chat.messages):
        span = written.get(index)
        if message["role"] != "assistant":
            earliest = span[1] if span else earliest
            continue
        next_own = own_starts[bisect_left(own_starts, span[1] if span else earliest)]
        start = _after_header(chat, earliest, span[0] if span else next_own)
        if start is None and span:
            start = span[0]
        if start is None:
            continue
        earliest = span[1] if span else start
        tokens = chat.tokens_in((start, earliest))
        after = range(tokens.stop, chat.tokens_in((earliest, next_own)).stop)
        stop = _first_stop(chat, after)
        if stop is not None:
            tokens, earliest = range(tokens.start, stop + 1), chat.spans[stop][1]
        replies.append(Reply(index, tokens, stop))
    return replies


def _after_header(chat: EncodedChat, start: int, end: int) -> int | None:
    """An earlier reply may lack the last tags of the header, such as an opening `<think>`."""
    header = chat.rendering.reply_header
    while header.strip():
        if (found := chat.text.find(header, start, end)) >= 0:
            return found + len(header)
        header = header[: max((tag.start() for tag in TAG.finditer(header)), default=0)]
    return None


def _first_stop(chat: EncodedChat, indexes: range) -> int | None:
    ids, stops = chat.ids, chat.tokenizer.stop_ids
    return next((index for index in indexes if ids[index] in stops), None)


def generated_ranges(chat: EncodedChat, blocks: list[Span]) -> Iterator[range]:
    """As Transformers' `assistant_masks`: each token whose offsets overlap a block."""
    reached = 0
    for block in blocks:
        tokens = chat.tokens_in(block, chat.trace.offsets)
        yield range(max(tokens.start, reached), tokens.stop)
        reached = max(reached, tokens.stop)


def marked_ranges(chat: EncodedChat, marker: str) -> Iterator[range]:
    """From each place where the marker's own ids stand, through the next stop token."""
    sought, ids = chat.pipeline.encode(marker, add_special_tokens=False), chat.ids
    index = 0
    while sought and index < len(ids):
        if ids[index] == sought[0] and ids[index : index + len(sought)] == sought:
            start = index + len(sought)
            stop = _first_stop(chat, range(start, len(ids)))
            index = len(ids) if stop is None else stop + 1
            yield range(start, index)
        else:
            index += 1


class Mask:
    def __init__(self, chat: EncodedChat) -> None:
        self.replies = replies_of(chat)
        self.source: MaskSource
        if marker := chat.request.marker:
            self.source, ranges = "marker", marked_ranges(chat, marker)
        elif chat.rendering.generation is not None:
            self.source, ranges = "template", generated_ranges(chat, chat.rendering.generation)
        else:
            self.source, ranges = "replies", (reply.tokens for reply in self.replies)
        self.ranges = [tokens for tokens in ranges if tokens]  # of the trained tokens, in order
        self.values = [0] * len(chat.ids)
        for tokens in self.ranges:
            self.values[tokens.start : tokens.stop] = [1] * len(tokens)

    @property
    def description(self) -> str:
        trained = f"{sum(self.values):,} of {counted(len(self.values), 'token')} are trained on"
        source = _SOURCES[self.source]
        if self.source == "replies" and all(reply.stop is None for reply in self.replies):
            source = source.replace(" through its stop token", ", which no stop token follows")
        return f"{trained}: {source}."


def read_marker(typed: str | None) -> str | None:
    """A marker is typed on one line, with `\\n` for a newline as in a trainer's script."""
    return typed.replace("\\n", "\n") if typed else None
