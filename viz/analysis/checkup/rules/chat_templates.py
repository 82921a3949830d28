"""Faults of a model's chat templates that any conversation would meet."""

from collections.abc import Iterator

from viz.analysis.chat.probe import template_findings
from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.subject import Subject


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    for found in template_findings(subject.pipeline, subject.settings):
        # A named template, such as "tool_use", may want its input in a form of its own.
        is_doubtful = found.severity == "error" and found.place.endswith(")")
        yield Diagnosis(
            rule=found.rule,
            severity="warning" if is_doubtful else found.severity,
            title=found.title,
            message=found.message,
            place=found.place,
            fix=found.fix,
            example=found.example,
            line=found.line,
            of_chat=True,
        )
