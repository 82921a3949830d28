"""Ids that a user pasted, as view data for `decode-panel.js`."""

import re
from typing import TypedDict

from viz.analysis.decoding_steps import Outcome, decoding_steps, differences, encoded_again
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.render.paging import PAGE_TOKENS
from viz.render.tokens import TokenView, TokenViews, clip

# What Python, NumPy and PyTorch print round a list of ids.
_WRAPPING = re.compile(r"\b(?:tensor|array)\(|\b(?:dtype|device)=[^,)\s]*|[][(),;\s\ufeff]")
_MOST_MISSING = 20
_MOST_DIFFERENCES = 5
_MOST_TOKENS = 12  # on each side of a difference


class StepView(TypedDict):
    token: TokenView
    outcome: Outcome
    released: str
    alone: str
    held: int
    pending: str  # in hexadecimal
    needed: int


class DifferenceView(TypedDict):
    start: int
    end: int
    given: list[TokenView]
    again: list[TokenView]


class DecodedIds(TypedDict, total=False):
    error: str  # alone
    text: str
    count: int
    missing: list[str]  # as text, since JS rounds large numbers
    steps: list[StepView]
    stopped: str  # why streaming cannot go on after the last step
    countAgain: int
    differences: list[DifferenceView]  # absent if the text cannot be encoded


def parse_ids(text: str) -> list[int]:
    words = _WRAPPING.sub(" ", text).split()
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,18}", word):
            raise TokenizerError(
                f"{quote(word)} is not an id. Give whole numbers, such as 12, 7, 40."
            )
    return [int(word) for word in words]


def decoded_ids(pipeline: Pipeline, text: str) -> DecodedIds:
    try:
        ids = parse_ids(text)
        decoded = pipeline.decode(ids, skip_special_tokens=False)
    except TokenizerError as error:
        return DecodedIds(error=str(error))
    views = TokenViews(pipeline)
    token_of = pipeline.detokenizer.token

    def token_view(token_id: int) -> TokenView:
        token = token_of(token_id)
        if token is None:
            return TokenView(text=str(token_id), spelling="", bytes="", id=None, kind="unknown")
        return views.token(token, token_id)

    missing = dict.fromkeys(str(token_id) for token_id in ids if token_of(token_id) is None)
    steps: list[StepView] = []
    result = DecodedIds(
        text=decoded, count=len(ids), missing=list(missing)[:_MOST_MISSING], steps=steps
    )
    try:
        for token_id, step in zip(ids, decoding_steps(pipeline, ids[:PAGE_TOKENS]), strict=False):
            steps.append(
                StepView(
                    token=token_view(token_id),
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
    try:
        again = encoded_again(pipeline, decoded)
    except TokenizerError:
        return result
    result["countAgain"] = len(again)
    result["differences"] = [
        DifferenceView(
            start=start,
            end=end,
            given=[*map(token_view, ids[start:end][:_MOST_TOKENS])],
            again=[*map(token_view, others[:_MOST_TOKENS])],
        )
        for start, end, others in differences(ids, again)[:_MOST_DIFFERENCES]
    ]
    return result
