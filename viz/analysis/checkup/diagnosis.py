"""A finding, with the evidence and the repair that only the Check-up page uses."""

from dataclasses import dataclass, fields

from viz.analysis.checkup.repairs import Repair
from viz.analysis.finding import Finding


@dataclass(frozen=True, kw_only=True)
class Diagnosis(Finding):
    pair: str | None = None  # the second text, where it takes two to show the fault
    tokens: tuple[str, ...] = ()  # the entries of the vocabulary that it is about
    never_produced: bool = False  # the example is the text of one of them, yet gives others
    of_chat: bool = False  # the example is a conversation, as the chat template wrote it
    repair: Repair | None = None

    @property
    def finding(self) -> Finding:
        return Finding(**{field.name: getattr(self, field.name) for field in fields(Finding)})
