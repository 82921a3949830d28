"""The Check-up page's view data, for `checkup.js` to draw."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate

from viz.analysis.checkup import Diagnosis
from viz.analysis.checkup.repair import token_ids
from viz.analysis.checkup.repaired import Repaired
from viz.analysis.spelling import spelling_of
from viz.analysis.vocabulary.search import LONGEST_SEARCH
from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.tokens import TokenViews, View, clip

_MOST_TOKENS = 24
_MOST_LOSSES = 4
_LONGEST_TEXT = 80
_MOST_DIFF_LINES = 120


def outcome(pipeline: Pipeline, text: str, pair: str | None = None) -> View:
    """What becomes of a text: its first tokens, what it loses, and how it decodes."""
    view: View = {"text": clip(text, _LONGEST_TEXT), "pair": pair and clip(pair, _LONGEST_TEXT)}
    try:
        trace = pipeline.trace(text, pair)
    except TokenizerError as error:
        return view | {"refusal": str(error)}
    views = TokenViews(pipeline)
    tokens: list[View] = []
    room = _MOST_TOKENS
    for run in trace.runs:
        taken = min(len(run.ids), room)
        tokens += views.of_run(trace, run.cut(0, taken))
        room -= taken
    return view | {
        "tokens": tokens,
        "moreTokens": max(len(trace.ids) - _MOST_TOKENS, 0),
        "decoded": clip(trace.decoded, _LONGEST_TEXT),
        "exact": trace.decoded == text + (pair or ""),
        "lost": trace.lost_characters,
        "losses": _losses(pipeline, trace),
    }


def _losses(pipeline: Pipeline, trace: Trace) -> list[View]:
    """The first few distinct losses. One in bytes names the bytes that have no token."""
    byte_level = spelling_of(pipeline).byte_level
    losses: dict[str, View] = {}
    for loss in trace.losses:
        text = trace.sequences[loss.sequence].text[slice(*loss.span)]
        data = text.encode() if byte_level and len(text) == 1 and loss.stage == "model" else b""
        lacking = [
            f"{b:02X}" for b in dict.fromkeys(data) if ALPHABET[b] not in pipeline.model.vocab
        ]
        losses[text] = {
            "text": clip(text, 20),
            "kind": "left out" if loss.stage == "post_processor" else loss.kind,
            "bytes": data.hex(" ").upper(),
            "lacking": lacking,
        }
        if len(losses) == _MOST_LOSSES:
            break
    return list(losses.values())


def finding_views(pipeline: Pipeline, diagnoses: list[Diagnosis]) -> list[View]:
    ids = token_ids(pipeline)
    return [
        {
            "severity": diagnosis.severity,
            "title": diagnosis.title,
            "message": diagnosis.message,
            "place": diagnosis.place,
            "fix": diagnosis.fix,
            "example": _example(pipeline, diagnosis),
            "neverProduced": diagnosis.never_produced,
            "listsTokens": bool(diagnosis.tokens),
            "unlisted": id_search(ids, diagnosis.tokens)[1],
            "repair": diagnosis.repair and diagnosis.repair.summary,
        }
        for diagnosis in diagnoses
    ]


def _example(pipeline: Pipeline, diagnosis: Diagnosis) -> View | None:
    if diagnosis.example is None:
        return None
    # Such an example may well decode back exactly, which is beside the point.
    hidden = {"decoded": None} if diagnosis.never_produced else {}
    return outcome(pipeline, diagnosis.example, diagnosis.pair) | hidden


def repair_view(repaired: Repaired, chosen: Mapping[int, Diagnosis]) -> View:
    """`chosen` has the findings that it repairs, by their places in the list."""
    lines = repaired.diff.split("\n")
    pipeline = repaired.loaded.pipeline
    return {
        "diff": [clip(line) for line in lines[:_MOST_DIFF_LINES]],
        "moreLines": max(len(lines) - _MOST_DIFF_LINES, 0),
        "rows": [repaired.rows_before, repaired.rows_after],
        "after": {index: _example(pipeline, diagnosis) for index, diagnosis in chosen.items()},
    }


def id_search(ids: Mapping[str, int], tokens: Iterable[str]) -> tuple[str, int]:
    """A search of the vocabulary by id for as many of the tokens as fit, and how many do not."""
    runs: list[list[int]] = []
    for token_id in sorted({ids[token] for token in tokens}):
        if runs and runs[-1][1] == token_id - 1:
            runs[-1][1] = token_id
        else:
            runs.append([token_id, token_id])
    parts = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    fitting = bisect_right(list(accumulate(len(part) + 1 for part in parts)), LONGEST_SEARCH + 1)
    return ",".join(parts[:fitting]), sum(last - first + 1 for first, last in runs[fitting:])
