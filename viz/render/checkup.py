"""The Check-up page's view data, for the modules in `web/pages/checkup/` to draw."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import TypedDict

from viz.analysis.checkup import Diagnosis
from viz.analysis.checkup.repairs.repaired_copy import Repaired
from viz.analysis.finding import Finding, Severity
from viz.analysis.vocabulary.search import LONGEST_SEARCH
from viz.core.pipeline import Pipeline
from viz.render.outcome import Outcome, outcome
from viz.render.tokens import clip

_MOST_DIFF_LINES = 120


class ExampleView(TypedDict):
    text: str
    pair: str | None
    outcome: Outcome


class PlainFinding(TypedDict):
    rule: str
    severity: Severity
    title: str
    message: str
    place: str
    fix: str


class StoredFinding(PlainFinding):
    """For a view that has no tokenizer behind it."""

    example: str | None


class FindingView(PlainFinding):
    example: ExampleView | None
    neverProduced: bool
    ofChat: bool
    search: str  # for Vocabulary: the ids of the tokens that it is about
    unlisted: int  # how many of those the search cannot hold
    repair: str | None


class CopyView(TypedDict):
    diff: list[str]
    moreLines: int
    rowsBefore: int  # of the embedding table
    rowsAfter: int
    after: dict[str, Outcome]  # of each repaired finding's example, by rule
    hasSettings: bool


def _plain(finding: Finding) -> PlainFinding:
    return PlainFinding(
        rule=finding.rule,
        severity=finding.severity,
        title=finding.title,
        message=finding.message,
        place=finding.place,
        fix=finding.fix,
    )


def stored_findings(findings: Iterable[Finding]) -> list[StoredFinding]:
    return [StoredFinding(**_plain(each), example=each.example) for each in findings]


def finding_view(pipeline: Pipeline, ids: Mapping[str, int], diagnosis: Diagnosis) -> FindingView:
    search, unlisted = id_search(ids, diagnosis.tokens)
    of_chat = diagnosis.of_chat
    example = None
    # A rendered conversation shows little in its first tokens, unless those are the fault.
    if diagnosis.example is not None and (not of_chat or diagnosis.rule == "double_bos"):
        result = _example_outcome(pipeline, diagnosis)
        example = ExampleView(text=diagnosis.example, pair=diagnosis.pair, outcome=result)
    return FindingView(
        **_plain(diagnosis),
        example=example,
        neverProduced=diagnosis.never_produced,
        ofChat=of_chat,
        search=search,
        unlisted=unlisted,
        repair=diagnosis.repair.summary if diagnosis.repair else None,
    )


def _example_outcome(pipeline: Pipeline, diagnosis: Diagnosis) -> Outcome:
    result = outcome(pipeline, diagnosis.example or "", diagnosis.pair)
    if "refusal" not in result and (diagnosis.never_produced or diagnosis.of_chat):
        result["decoded"] = None
    return result


def copy_view(repaired: Repaired, chosen: Iterable[Diagnosis]) -> CopyView:
    """`chosen` has the findings that it repairs."""
    lines = repaired.diff.split("\n")
    pipeline, settings = repaired.loaded.pipeline, repaired.loaded.settings
    return CopyView(
        diff=[clip(line) for line in lines[:_MOST_DIFF_LINES]],
        moreLines=max(len(lines) - _MOST_DIFF_LINES, 0),
        rowsBefore=repaired.rows_before,
        rowsAfter=repaired.rows_after,
        after={each.rule: _example_outcome(pipeline, each) for each in chosen if each.example},
        hasSettings=bool(settings.roles or settings.chat_templates),
    )


def id_search(ids: Mapping[str, int], tokens: Iterable[str]) -> tuple[str, int]:
    """A search of the vocabulary by id for as many of the tokens as fit, and how many do not."""
    runs: list[list[int]] = []
    for token_id in sorted({ids[token] for token in tokens if token in ids}):
        if runs and runs[-1][1] == token_id - 1:
            runs[-1][1] = token_id
        else:
            runs.append([token_id, token_id])
    parts = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    # A space follows each comma, or else 50,256 would be read as one id.
    fitting = bisect_right(list(accumulate(len(part) + 2 for part in parts)), LONGEST_SEARCH + 2)
    return ", ".join(parts[:fitting]), sum(last - first + 1 for first, last in runs[fitting:])
