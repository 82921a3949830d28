"""Settings for one training run that were saved with the file, and now apply to every text."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import setting
from viz.analysis.checkup.subject import Subject
from viz.analysis.wording import counted
from viz.core.length import Padding, Truncation

_MOST_TOKENS_IN_AN_EXAMPLE = 10_000


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    pipeline, model = subject.pipeline, subject.model
    if model.dropout:
        yield Diagnosis(
            rule="dropout",
            severity="warning",
            title="Dropout is switched on",
            message=f"Dropout is {model.dropout}, so Hugging Face's library skips merges at "
            "random, and one text gives different ids each time. tokentrace runs with it off.",
            place="model.dropout",
            fix="Set dropout to null, unless you are training a model.",
            repair=setting("Switch dropout off", model={"dropout": None}),
        )
    if pipeline.truncation:
        yield _truncation(subject, pipeline.truncation)
    if pipeline.padding:
        yield _padding(subject, pipeline.padding)


def _truncation(subject: Subject, truncation: Truncation) -> Diagnosis:
    example = None
    if truncation.max_length <= _MOST_TOKENS_IN_AN_EXAMPLE:
        text = " ".join([subject.plain_text] * (truncation.max_length + 1))
        trace = subject.run_whole(text)
        if trace and any(loss.kind == "truncated" for loss in trace.losses):
            example = text
    return Diagnosis(
        rule="truncation",
        severity="warning",
        title="Truncation is switched on",
        message=f"Truncation is switched on, so a text of more than "
        f"{counted(truncation.max_length, 'token')} loses its "
        f"{'start' if truncation.from_left else 'end'} without a sign.",
        place="truncation",
        fix="Set truncation to null, and truncate in the code that needs it.",
        example=example,
        repair=setting("Switch truncation off", truncation=None),
    )


def _padding(subject: Subject, padding: Padding) -> Diagnosis:
    trace = subject.run_whole(subject.plain_text)
    pads = bool(trace and 0 in trace.attention_mask)
    if padding.length is not None:
        target = counted(padding.length, "token")
    elif padding.multiple > 1:
        target = f"a multiple of {padding.multiple:,} tokens"
    else:
        target = "the length of the longest in its batch"
    return Diagnosis(
        rule="padding",
        severity="warning" if pads else "note",
        title="Padding is switched on",
        message=f"Padding is switched on, so each text is filled up to {target}, "
        "and counts of tokens come out too high.",
        place="padding",
        fix="Set padding to null, and pad in the code that makes batches.",
        example=subject.plain_text if pads else None,
        repair=setting("Switch padding off", padding=None),
    )
