"""What becomes of one text, for `pages/checkup/outcome.js` to draw."""

from typing import Literal, TypedDict, cast, final

from viz.analysis.spelling import spelling_of
from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.tokens import TokenView, TokenViews, clip

_MOST_TOKENS = 24
_MOST_LOSSES = 4
_LONGEST_TEXT = 80

Fate = Literal["dropped", "unknown", "truncated", "left out"]


class LossView(TypedDict):
    text: str
    kind: Fate
    bytes: str  # of one character that a byte-level model lost, in hexadecimal
    lacking: list[str]  # those of the bytes that have no token


@final
class Refusal(TypedDict):
    refusal: str


@final
class Tokenized(TypedDict):
    tokens: list[TokenView]
    moreTokens: int
    isPair: bool
    decoded: str | None  # None where it is beside the point
    exact: bool
    lost: int
    losses: list[LossView]


Outcome = Tokenized | Refusal


def outcome(pipeline: Pipeline, text: str, pair: str | None = None) -> Outcome:
    """A text's first tokens, what it loses, and how it decodes."""
    try:
        trace = pipeline.trace(text, pair)
    except TokenizerError as error:
        return Refusal(refusal=str(error))
    views = TokenViews(pipeline)
    tokens: list[TokenView] = []
    room = _MOST_TOKENS
    for run in trace.runs:
        taken = min(len(run.ids), room)
        tokens += views.of_run(trace, run.cut(0, taken))
        room -= taken
    return Tokenized(
        tokens=tokens,
        moreTokens=max(len(trace.ids) - _MOST_TOKENS, 0),
        isPair=pair is not None,
        decoded=clip(trace.decoded, _LONGEST_TEXT),
        exact=trace.decoded == text + (pair or ""),
        lost=trace.lost_characters,
        losses=_losses(pipeline, trace),
    )


def _losses(pipeline: Pipeline, trace: Trace) -> list[LossView]:
    """The first few distinct losses."""
    byte_level, vocab = spelling_of(pipeline).byte_level, pipeline.model.vocab
    losses: dict[str, LossView] = {}
    for loss in trace.losses:
        text = trace.sequences[loss.sequence].text[slice(*loss.span)]
        data = text.encode() if byte_level and len(text) == 1 and loss.stage == "model" else b""
        losses[text] = LossView(
            text=clip(text, 20),
            kind="left out" if loss.stage == "post_processor" else cast(Fate, loss.kind),
            bytes=data.hex(" ").upper(),
            lacking=[f"{byte:02X}" for byte in dict.fromkeys(data) if ALPHABET[byte] not in vocab],
        )
        if len(losses) == _MOST_LOSSES:
            break
    return list(losses.values())
