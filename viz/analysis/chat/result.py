"""A conversation as the model gets it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from viz.analysis.chat.conversation import Message
from viz.analysis.chat.sandbox.protocol import Author, Job, Part, Rendering
from viz.analysis.chat.templates import ChatTemplate
from viz.core.aligned import Span
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading.model_settings import ModelSettings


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
    pipeline: Pipeline  # with no truncation and no padding
    settings: ModelSettings
    template: ChatTemplate
    job: Job
    rendering: Rendering
    trace: Trace

    @property
    def messages(self) -> list[Message]:
        messages: list[Message] = self.job.context["messages"]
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

    @property
    def spans(self) -> list[Span]:
        """Each token's span."""
        return self.trace.sequences[0].spans

    @cached_property
    def token_parts(self) -> list[Part]:
        """The part that each token is counted with."""
        parts, last = self.parts, len(self.parts) - 1
        found = []
        for start, end in self.spans:
            part = parts[min(bisect_right(self._part_ends, start), last)]
            found.append(part if end <= part.span[1] else self._owner(start, end))
        return found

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
        by_author: Counter[Author] = Counter(part.author for part in self.token_parts)
        by_message = Counter(part.message for part in self.token_parts)
        messages = [by_message[index] for index in range(len(self.messages))]
        return Account(messages, by_author["tools"], by_author["variables"], by_author["template"])

    @cached_property
    def template_spans(self) -> list[Span]:
        """The stretches that the template wrote, each as long as it goes."""
        spans = []
        for author, group in groupby(self.parts, key=lambda part: part.author):
            if author == "template":
                parts = list(group)
                spans.append((parts[0].span[0], parts[-1].span[1]))
        return spans

    def tokens_in(self, span: Span) -> range:
        """The indexes of the tokens that hold any of these characters."""
        first = bisect_right(self.spans, span[0], key=lambda token: token[1])
        return range(first, bisect_left(self.spans, span[1], key=lambda token: token[0]))

    def line_at(self, position: int) -> int | None:
        """The template line that wrote a character."""
        index = bisect_right(self._part_ends, position)
        return self.parts[index].line if index < len(self.parts) else None
