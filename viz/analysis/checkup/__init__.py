"""The check-up: general rules that look for faults in a tokenizer, and prove them with a text."""

from collections.abc import Callable, Iterable

from viz.analysis.checkup import (
    by_design,
    coverage,
    decoding,
    failures,
    ids,
    missing_bytes,
    reachability,
    settings,
    templates,
)
from viz.analysis.checkup.finding import SEVERITIES, Diagnosis, Finding
from viz.analysis.checkup.subject import OutOfTime, Progress, Subject
from viz.loading import Loaded

__all__ = ["Diagnosis", "Finding", "Progress", "check", "diagnose"]

# Among findings of one severity, this is also the order in which they are listed.
_RULES: tuple[Callable[[Subject], Iterable[Diagnosis]], ...] = (
    missing_bytes.diagnose,
    coverage.diagnose,
    ids.diagnose,
    decoding.diagnose,
    templates.diagnose,
    settings.diagnose,
    reachability.diagnose,
    by_design.diagnose,
)


def check(loaded: Loaded, progress: Progress | None = None) -> list[Finding]:
    """What is wrong with a tokenizer, most severe first.

    `progress` is called with the share of the work that is done, from 0 to 1.
    """
    return [diagnosis.finding for diagnosis in diagnose(loaded, progress)]


def diagnose(loaded: Loaded, progress: Progress | None = None) -> list[Diagnosis]:
    """The findings of `check`, each with what the page needs to show and repair it."""
    subject = Subject(loaded.pipeline, progress)
    found: list[Diagnosis] = []
    for rule in _RULES:
        try:
            for diagnosis in rule(subject):
                found.append(diagnosis)  # one by one, to keep those that came before a stop
        except OutOfTime:
            continue  # `failures` says so; later rules may have findings that need no text
    found = [*failures.diagnose(subject), *found]
    subject.progress(1.0)
    return sorted(found, key=lambda diagnosis: SEVERITIES.index(diagnosis.severity))
