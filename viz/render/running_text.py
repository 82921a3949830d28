"""All of a trace's tokens in little space, for `running-text.js` to lay over the text itself."""

from operator import itemgetter, sub
from typing import TypedDict

from viz.core.aligned import Span
from viz.core.runs import Run
from viz.core.trace import Trace
from viz.render.tokens import TokenView, TokenViews

# Past any of these, a chip for each token no longer fits in a few lines.
_MOST_CHIPS = 120
_MOST_LINES = 6
_MOST_CHARACTERS = 600


class OrdinaryTokens(TypedDict):
    """Most tokens need no whole view. As columns, they are a third of the size."""

    ids: list[int]
    texts: list[str]
    spellings: list[str]


class TokenRun(TypedDict):
    """Tokens in a row from one text. Their spans are small numbers, which compress well."""

    sequence: int | None  # None for inserted tokens, which have no spans
    count: int  # the ids are the trace's next so many
    advances: list[int]  # from the start of the token before, or from 0, to each token's start
    lengths: list[int]
    ordinary: OrdinaryTokens
    others: list[TokenView]  # a view for each other id that occurs


class LostText(TypedDict):
    span: Span
    sequence: int
    kind: str


class RunningText(TypedDict):
    texts: list[str]  # one, or a pair
    runs: list[TokenRun]
    lost: list[LostText]


def is_long(trace: Trace) -> bool:
    """Whether the text reads better as running text than as chips."""
    texts = [sequence.text for sequence in trace.sequences]
    return (
        sum(len(sequence.run.ids) for sequence in trace.sequences) > _MOST_CHIPS
        or sum(map(len, texts)) > _MOST_CHARACTERS
        or sum(text.count("\n") for text in texts) >= _MOST_LINES
    )


def running_text(views: TokenViews, trace: Trace) -> RunningText:
    return {
        "texts": [sequence.text for sequence in trace.sequences],
        "runs": [_token_run(views, trace, run) for run in trace.runs],
        "lost": [
            {"span": loss.span, "sequence": loss.sequence, "kind": loss.kind}
            for loss in trace.losses
        ],
    }


def _token_run(views: TokenViews, trace: Trace, run: Run) -> TokenRun:
    tokens = dict(zip(run.ids, run.tokens, strict=True))
    if run.sequence is None:
        spans, texts = [], {}
        others = [views.inserted(token, i, run.attention) for i, token in tokens.items()]
    else:
        spans = trace.sequences[run.sequence].spans[run.first : run.first + len(run.ids)]
        texts = views.ordinary_texts(tokens)
        others = [views.token(token, i) for i, token in tokens.items() if i not in texts]
    starts, ends = list(map(itemgetter(0), spans)), map(itemgetter(1), spans)
    return {
        "sequence": run.sequence,
        "count": len(run.ids),
        "advances": list(map(sub, starts, [0, *starts])),
        "lengths": list(map(sub, ends, starts)),
        "ordinary": {
            "ids": list(texts),
            "texts": list(texts.values()),
            "spellings": [tokens[token_id] for token_id in texts],
        },
        "others": others,
    }
