"""What a rule reports."""

from dataclasses import dataclass

from viz.analysis.checkup.repair import Repair

SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class Finding:
    """One fault of a tokenizer, or one thing worth knowing about it."""

    severity: str  # "error", "warning" or "note"
    message: str
    place: str  # in the file, such as `model.vocab`
    fix: str
    example: str | None  # a text that the check ran, and that shows it


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """A finding, with the parts that only the app uses."""

    rule: str
    severity: str
    title: str
    message: str
    place: str
    fix: str
    example: str | None = None
    pair: str | None = None  # the second text, where it takes two to show the fault
    tokens: tuple[str, ...] = ()  # the entries of the vocabulary that it is about
    never_produced: bool = False  # the example is the text of one of them, yet gives others
    repair: Repair | None = None

    @property
    def finding(self) -> Finding:
        return Finding(self.severity, self.message, self.place, self.fix, self.example)
