"""What a rule reports, about a tokenizer's files or about a conversation."""

from dataclasses import dataclass
from typing import Literal

from viz.core.aligned import Span

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault, or one thing worth knowing."""

    rule: str  # a stable name, for programs
    severity: Severity
    title: str
    message: str
    place: str  # such as `model.vocab`, `messages[1]` or `chat template, line 4`
    fix: str
    example: str | None = None  # a text that was tried, and that shows it
    # For a conversation:
    spans: tuple[Span, ...] = ()  # in its text. What was dropped has none
    messages: tuple[int, ...] = ()  # the indexes of the messages that it is about
    line: int | None = None  # of the template

    @property
    def span(self) -> Span | None:
        return self.spans[0] if self.spans else None
