"""What a rule reports about a conversation."""

from dataclasses import dataclass

from viz.analysis.wording import listed
from viz.core.aligned import Span


@dataclass(frozen=True, kw_only=True)
class ChatFinding:
    rule: str
    severity: str  # "error", "warning" or "note"
    title: str
    message: str
    place: str  # such as `messages[1]` or `chat template, line 4`
    fix: str
    example: str | None = None  # a text that shows it, where the conversation was our own
    spans: tuple[Span, ...] = ()  # in the text. What was dropped has none
    messages: tuple[int, ...] = ()  # the indexes of the messages that it is about
    line: int | None = None  # of the template

    @property
    def span(self) -> Span | None:
        return self.spans[0] if self.spans else None


def template_place(line: int | None) -> str:
    return f"chat template, line {line}" if line else "chat template"


def numbered(indexes: list[int], noun: str = "message") -> str:
    """Such as "messages 2 and 4". People count from 1."""
    numbers = [str(index + 1) for index in indexes]
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers)}"
