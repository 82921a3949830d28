"""A conversation as the model gets it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import attrgetter, itemgetter

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.request import Request
from viz.analysis.chat.sandbox.protocol import Author, Input, Part, Purpose, Rendering, Variation
from viz.analysis.chat.templates import ChatTemplate
from viz.analysis.chat.tokenizer import ChatTokenizer
from viz.core.aligned import Span
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading.model_settings import ModelSettings

_START, _END = itemgetter(0), itemgetter(1)


@dataclass(frozen=True)
class Account:
    """The number of tokens by each author."""

    messages: list[int]
    tools: int
    variables: int
    template: int

    @property
    def own(self) -> int:
        return sum(self.messages) + self.tools + self.variables

    @property
    def total(self) -> int:
        return self.own + self.template


@dataclass(eq=False, repr=False)
class EncodedChat:
    tokenizer: ChatTokenizer
    template: ChatTemplate
    request: Request
    given: Input
    rendering: Rendering
    trace: Trace

    @property
    def pipeline(self) -> Pipeline:
        return self.tokenizer.pipeline

    @property
    def settings(self) -> ModelSettings:
        return self.tokenizer.settings

    @property
    def messages(self) -> list[Message]:
        messages: list[Message] = self.given.context["messages"]
        return messages

    @property
    def text(self) -> str:
        return self.rendering.text

    @property
    def ids(self) -> list[int]:
        return self.trace.ids

    @property
    def parts(self) -> list[Part]:
        return self.rendering.parts

    @property
    def stand_in(self) -> bool:
        return self.template.stand_in

    @cached_property
    def spans(self) -> Sequence[Span]:
        """Each token's place in the text, before a post-processor trims any."""
        return self.trace.sequences[0].run.offsets

    @cached_property
    def added_indexes(self) -> list[int]:
        """Where the added tokens are among the ids."""
        is_added = map(self.tokenizer.added.__contains__, self.ids)
        return list(compress(range(len(self.ids)), is_added))

    @cached_property
    def token_parts(self) -> list[Part]:
        """The part that each token is counted with."""
        found: list[Part] = []
        spans, count = self.spans, len(self.spans)
        while (index := len(found)) < count:
            part = self.part_of(index)
            # Those after it that end in the same part lie wholly inside it.
            inside = bisect_right(spans, part.span[1], index, key=_END)
            found += [part] * max(inside - index, 1)
        return found

    def part_of(self, index: int) -> Part:
        """The part that one token is counted with."""
        start, end = self.spans[index]
        parts = self.rendering.parts
        part = parts[bisect_right(self._part_ends, start, hi=len(parts) - 1)]
        return part if end <= part.span[1] else self._owner(start, end)

    def _owner(self, start: int, end: int) -> Part:
        """A token with two authors is the user's, unless all that they gave it is whitespace."""
        first, last = bisect_right(self._part_ends, start), bisect_left(self._part_ends, end)

        def claim(part: Part) -> tuple[bool, bool]:
            share = self.text[max(start, part.span[0]) : min(end, part.span[1])]
            return not share.isspace(), part.author != "template"

        return max(self.parts[first : last + 1], key=claim)

    @cached_property
    def _part_ends(self) -> list[int]:
        return [part.span[1] for part in self.parts]

    @cached_property
    def account(self) -> Account:
        by_author: Counter[Author] = Counter(map(attrgetter("author"), self.token_parts))
        by_message = Counter(map(attrgetter("message"), self.token_parts))
        messages = [by_message[index] for index in range(len(self.messages))]
        return Account(messages, by_author["tools"], by_author["variables"], by_author["template"])

    @cached_property
    def template_spans(self) -> list[Span]:
        """The stretches that the template wrote, each as long as it goes."""
        spans: list[Span] = []
        for (start, end), author, _, _ in self.parts:
            if author == "template":
                spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))
        return spans

    def tokens_in(self, span: Span, places: Sequence[Span] | None = None) -> range:
        """The indexes of the tokens that hold any of these characters."""
        places = self.spans if places is None else places
        first = bisect_right(places, span[0], key=_END)
        return range(first, bisect_left(places, span[1], first, key=_START))

    def variations(self, *purposes: Purpose) -> Iterator[tuple[Variation, str]]:
        """Those that the template rendered, each with its text."""
        for variation, text in zip(self.given.variations, self.rendering.variations, strict=True):
            if variation.purpose in purposes and text is not None:
                yield variation, text

    def line_at(self, position: int) -> int | None:
        """The template line that wrote a character."""
        index = bisect_right(self._part_ends, position)
        return self.parts[index].line if index < len(self.parts) else None
