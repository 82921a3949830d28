"""Ids that a visitor pasted, as view data for `ids/ids-box.js`: their text, and how they differ."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NotRequired, TypedDict

from viz.analysis.decoding_steps import Outcome, decoding_steps
from viz.analysis.ids import IGNORED, Cause, IdsCheck, check_ids, read_ids
from viz.core.aligned import Span
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.tokens import TokenView, TokenViews, clip

_MOST_STEPS = 1_000
_MOST_MISSING = 20
_MOST_DIFFERENCES = 50
_MOST_TOKENS = 12  # on each side of a difference
_LONGEST_STRETCH = 400  # characters


class StepView(TypedDict):
    token: TokenView
    outcome: Outcome
    released: str
    alone: str
    held: int
    pending: str  # in hexadecimal
    needed: int


class Refusal(TypedDict):
    error: str


class Decoding(TypedDict):
    text: str
    count: int
    missing: list[str]  # as text, since JS rounds large numbers
    steps: list[StepView]
    stopped: NotRequired[str]  # why streaming cannot go on after the last step


class DifferenceView(TypedDict):
    cause: Cause
    message: str
    start: int  # among the pasted ids
    end: int
    span: Span
    sequence: int
    step: int | None  # of the player, just before the one that was missed
    expected: list[TokenView]
    got: list[TokenView]


class LabelStretch(TypedDict):
    """Tokens in a row that the labels treat alike."""

    text: str
    trained: bool
    differs: bool  # from the chat's mask


class Labels(TypedDict):
    message: str
    agree: bool
    stretches: list[LabelStretch]


class Comparison(TypedDict):
    withText: bool  # or else with their own decoding
    given: int
    expected: int
    places: int
    differences: list[DifferenceView]  # the first few
    labels: Labels | None


DecodedIds = Decoding | Refusal
CheckedIds = Comparison | Refusal


class _IdViews(TokenViews):
    def __init__(self, pipeline: Pipeline, roles: Mapping[str, str] | None = None) -> None:
        super().__init__(pipeline, roles)
        self._token_of = pipeline.detokenizer.token

    def of_id(self, token_id: int) -> TokenView:
        token = self._token_of(token_id)
        if token is None:
            return TokenView(text=str(token_id), spelling="", bytes="", id=None, kind="unknown")
        return self.token(token, token_id)


def decoded_ids(pipeline: Pipeline, typed: str) -> DecodedIds:
    """What does not depend on the text on screen, and so is not sent again with each key."""
    try:
        ids = [token_id for token_id in read_ids(typed).ids if token_id != IGNORED]
        text = pipeline.decode(ids, skip_special_tokens=False)
    except TokenizerError as error:
        return Refusal(error=str(error))
    views = _IdViews(pipeline)
    missing = [str(each) for each in dict.fromkeys(ids) if pipeline.detokenizer.token(each) is None]
    result = Decoding(text=text, count=len(ids), missing=missing[:_MOST_MISSING], steps=[])
    try:
        for token_id, step in zip(ids, decoding_steps(pipeline, ids[:_MOST_STEPS]), strict=False):
            result["steps"].append(
                StepView(
                    token=views.of_id(token_id),
                    outcome=step.outcome,
                    released=clip(step.released),
                    alone=clip(step.alone),
                    held=step.held,
                    pending=step.pending.hex(" ").upper(),
                    needed=step.needed,
                )
            )
    except TokenizerError as error:
        result["stopped"] = str(error)
    return result


def checked_ids(
    pipeline: Pipeline,
    roles: Mapping[str, str],
    typed: str,
    trace: Trace | None,
    mask: Sequence[int] | None = None,
) -> CheckedIds:
    """The ids against the text on screen or, if that is empty, against their own decoding."""
    if trace and not any(sequence.text for sequence in trace.sequences):
        trace = None
    try:
        check = check_ids(pipeline, roles, read_ids(typed), trace, mask)
    except TokenizerError as error:
        return Refusal(error=str(error))
    views = _IdViews(pipeline, roles)
    return Comparison(
        withText=trace is not None,
        given=len(check.theirs),
        expected=len(check.ours),
        places=len(check.differences),
        differences=[
            DifferenceView(
                cause=each.cause,
                message=each.message,
                start=each.place.theirs.start,
                end=each.place.theirs.stop,
                span=each.span,
                sequence=each.sequence,
                step=each.step,
                expected=[*map(views.of_id, each.expected[:_MOST_TOKENS])],
                got=[*map(views.of_id, each.got[:_MOST_TOKENS])],
            )
            for each in check.differences[:_MOST_DIFFERENCES]
        ],
        labels=_labels(pipeline, check),
    )


def _labels(pipeline: Pipeline, check: IdsCheck) -> Labels | None:
    if check.labels is None:
        return None
    mask, only_theirs, only_ours, message = check.labels
    differing = {*only_theirs, *only_ours}
    stretches = []
    if len(mask) == len(check.theirs):  # labels alone, with no text, leave their tokens unknown
        kinds = [(bool(trained), at in differing) for at, trained in enumerate(mask)]
        for (trained, differs), group in groupby(
            zip(kinds, check.theirs, strict=True), itemgetter(0)
        ):
            text = pipeline.decode([token_id for _, token_id in group], skip_special_tokens=False)
            stretches.append(LabelStretch(text=_shortened(text), trained=trained, differs=differs))
    return Labels(message=message, agree=any(mask) and not differing, stretches=stretches)


def _shortened(text: str) -> str:
    """Where a stretch starts and ends is what matters."""
    half = _LONGEST_STRETCH // 2
    return text if len(text) <= _LONGEST_STRETCH else f"{text[:half]} … {text[-half:]}"
