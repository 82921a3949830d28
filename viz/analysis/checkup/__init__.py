"""The check-up: general rules that look for faults in a tokenizer, and prove them with a text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.format_terms import in_terms_of
from viz.analysis.checkup.rules import (
    added_tokens,
    by_design,
    chat_templates,
    coverage,
    dead_tokens,
    decoding,
    failures,
    gguf_defaults,
    ids,
    missing_bytes,
    other_form,
    post_processor,
    roles,
    settings_files,
    training_settings,
    wrong_stages,
)
from viz.analysis.checkup.subject import OutOfTime, Subject
from viz.analysis.finding import SEVERITIES, Finding
from viz.loading import Loaded
from viz.loading.folder.config import TOKENIZER_CONFIG, TokenSettings
from viz.progress import Progress

__all__ = ["Diagnosis", "Finding", "check", "diagnose", "examine", "ordered"]

# Among findings of one severity, this is also the order in which they are listed.
# `dead_tokens` tries every token, so it comes after all that can be told at once.
_RULES: tuple[Callable[[Subject], Iterable[Diagnosis]], ...] = (
    wrong_stages.diagnose,
    missing_bytes.diagnose,
    coverage.diagnose,
    ids.diagnose,
    decoding.diagnose,
    added_tokens.diagnose,
    gguf_defaults.diagnose,
    post_processor.diagnose,
    settings_files.diagnose,
    roles.diagnose,
    training_settings.diagnose,
    chat_templates.diagnose,
    other_form.diagnose,
    dead_tokens.diagnose,
    by_design.diagnose,
)
# Where the stages do not fit the vocabulary, these would report only the symptoms of that.
_SYMPTOMS = (missing_bytes.diagnose, coverage.diagnose, decoding.diagnose, dead_tokens.diagnose)


def check(loaded: Loaded, progress: Progress | None = None) -> list[Finding]:
    """What is wrong with a tokenizer, most severe first.

    `progress` is called with the share of the work that is done, from 0 to 1.
    """
    return [diagnosis.finding for diagnosis in diagnose(loaded, progress)]


def diagnose(loaded: Loaded, progress: Progress | None = None) -> list[Diagnosis]:
    """The findings of `check`, each with what the page needs to show and repair it."""
    return ordered(examine(loaded, progress))


def examine(loaded: Loaded, progress: Progress | None = None) -> Iterator[Diagnosis]:
    """The same findings, each as soon as it is known."""
    subject = Subject(loaded, progress)
    configs = loaded.settings.configs
    listed = TokenSettings.read(configs.get(TOKENIZER_CONFIG, {})).numbered or {}
    in_settings = {stated["content"] for stated in listed.values()}
    for diagnosis in _run_rules(subject):
        subject.found.add(diagnosis.rule)
        yield in_terms_of(
            loaded.origin.format, diagnosis, not in_settings.isdisjoint(diagnosis.tokens)
        )
    subject.progress(1.0)


def _run_rules(subject: Subject) -> Iterator[Diagnosis]:
    for rule in _RULES:
        if rule not in _SYMPTOMS or wrong_stages.RULE not in subject.found:
            with suppress(OutOfTime):  # `failures` says so; later rules may need no text
                yield from rule(subject)
    yield from failures.diagnose(subject)


def ordered(found: Iterable[Diagnosis]) -> list[Diagnosis]:
    """Most severe first. Of one severity, a failure to encode goes before the rest."""
    return sorted(found, key=lambda d: (SEVERITIES.index(d.severity), d.rule not in failures.RULES))
