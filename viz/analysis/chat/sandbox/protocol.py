"""What the caller and the worker send each other, and the limits that the worker keeps to."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from viz.core.aligned import Span
from viz.core.errors import TokenizerError

MAX_TEMPLATE = 200_000  # characters
MAX_CONVERSATION = 2_000_000  # characters, written as JSON
MAX_MEMORY = 512 * 2**20
SECONDS = 1.0  # of processor time, for the conversation's own run and for its variations together
SECONDS_PER_CHARACTER = 10e-6  # of the conversation
COMPILE_SECONDS_PER_CHARACTER = 50e-6  # of the template
OUTPUT = 200_000  # characters, for the result and for any one string on the way to it
OUTPUT_PER_CHARACTER = 4

Json = Any
Author = Literal["template", "message", "tools", "variables"]
# "arguments" is all of a call's arguments as one JSON string, and "argument" a string among them.
FieldKind = Literal["content", "reasoning", "tool_name", "arguments", "argument", "other"]
# A "refusal" is the template's own, with `raise_exception`.
Cause = Literal["syntax", "fault", "refusal", "limit"]
# What a variation is: the conversation at an earlier turn or a later one, or with one change.
Purpose = Literal["earlier", "later", "no_prompt", "no_media", "nulls", "usual_roles"]


class TemplateError(TokenizerError):
    """A template is broken, refused the conversation, or went past a limit."""

    def __init__(self, reason: str, line: int | None = None, cause: Cause = "fault") -> None:
        super().__init__(f"chat template{f', line {line}' if line else ''}: {reason}")
        self.reason = reason
        self.line = line
        self.cause = cause
        self.variables: list[Variable] = []  # setting one of them may be the cure

    def __reduce__(self) -> tuple[type, tuple[str, int | None, Cause], dict[str, Any]]:
        return TemplateError, (self.reason, self.line, self.cause), vars(self)


class Variation(NamedTuple):
    """The same conversation with only its first `keep` messages, and then `added`."""

    purpose: Purpose
    keep: int
    added: list[Json]
    add_generation_prompt: bool


class Input(NamedTuple):
    """One conversation, as the template gets it."""

    context: dict[str, Json]  # `messages`, `tools` and every other variable
    size: int  # of the context, in characters
    seconds: float
    variations: list[Variation]

    @property
    def max_output(self) -> int:
        return OUTPUT + OUTPUT_PER_CHARACTER * self.size


@dataclass(frozen=True)
class Job:
    source: str
    inputs: list[Input]

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.inputs)

    @property
    def compile_seconds(self) -> float:
        return SECONDS + COMPILE_SECONDS_PER_CHARACTER * len(self.source)


class Part(NamedTuple):
    """A stretch of the text with one author. The template's own text is cut at its lines."""

    span: Span
    author: Author
    message: int | None  # the index of the message that wrote it
    line: int | None  # the line of the template that wrote it, from 1


class Field(NamedTuple):
    """A string of the conversation, and what the template made of it."""

    author: Author
    item: int | None  # the index of its message or tool
    kind: FieldKind
    text: str
    written: Span | None  # from its first character in the result to its last
    missing: list[Span]  # its characters that are nowhere in the result


class Variable(NamedTuple):
    """Something that a template reads, and that the caller may set."""

    name: str
    switch: bool  # it is used as true or false


@dataclass(frozen=True)
class Rendering:
    text: str
    parts: list[Part]
    fields: list[Field]
    variations: list[str | None]  # the text of each, or None where the template refused it
    variables: list[Variable]
    names: frozenset[str]  # every name that the template reads
    exact: bool  # False if the authors had to be worked out by comparing texts
    generation: list[Span] | None  # what `{% generation %}` marks; None if there is no such tag
    reply_header: str  # what the template writes to ask for a reply


# For each input. A fault of the template as a whole, or a limit, ends the job instead.
Answer = list[Rendering | TemplateError]
