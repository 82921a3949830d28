"""Texts that the tokenizer refused while the other rules were trying them."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.rules.coverage import unknown_token_repair
from viz.analysis.checkup.subject import SPARE_SECONDS, Subject

RULES = ("encoding_fails", "too_slow")
_UNKNOWN_TOKEN_PLACES = ("model.unk_token", "model.unk_id")


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    for place, refusal in subject.refusals.items():
        repair = unknown_token_repair(subject) if place in _UNKNOWN_TOKEN_PLACES else None
        texts = "some texts" if refusal.pair is None else "a pair of texts"
        yield Diagnosis(
            rule="encoding_fails",
            severity="error",
            title="Encoding fails",
            message=f"Encoding fails on {texts}: {refusal.problem}.",
            place=place,
            fix=f"{repair.summary}." if repair else "Correct this entry, or remove it.",
            example=refusal.text,
            pair=refusal.pair,
            repair=repair,
        )
    if subject.out_of_time:
        yield Diagnosis(
            rule="too_slow",
            severity="warning",
            title="The check-up is incomplete",
            message="This tokenizer is so slow on short texts that the check-up stopped trying "
            f"them after {SPARE_SECONDS:.0f} seconds. It may have more faults than these.",
            place="the file",
            fix="Simplify the file's regexes: a repeat inside a repeat is the usual cause.",
        )
