"""How two tokenizers differ, as view data for `before-after.js`, and as rows for CSV."""

from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from viz.analysis.compare.before_after import CauseCount, Diff
from viz.analysis.compare.causes import Cause
from viz.analysis.compare.diff_report import moves_of, stage_edit, verdict, what_was_tried
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.render.spreadsheet import exact
from viz.render.tokens import TokenView, TokenViews, clip

MOST_CAUSES = 100
MOST_UNUSED = 200
_MOST_NAMED = 3  # tokens or merges in one cause's line
_MOST_TOKENS = 60  # of an example
_LONGEST_SPELLED_OUT = 8  # characters


class GroupView(TypedDict):
    name: str
    headline: str
    before: int
    after: int
    changed: bool
    worse: bool


class Culprit(TypedDict):
    """A token that is to blame, or a merge."""

    parts: list[TokenView]
    oldId: int | None  # if its id moved


class CauseView(TypedDict):
    title: str
    culprits: list[Culprit]
    moreCulprits: int
    edit: str | None  # how the stage that is to blame differs
    lines: int


class OutcomeView(TypedDict):
    """All that one version makes of a text, with what its post-processor adds."""

    tokens: list[TokenView]
    tokenCount: int
    decoded: str | None  # only if the two versions decode it differently
    refusal: str | None


class OutcomesView(TypedDict):
    text: str
    codePoints: str | None  # for a short text whose characters cannot be told by their looks
    before: OutcomeView
    after: OutcomeView


class DiffView(TypedDict):
    verdict: str
    changed: bool
    shortest: OutcomesView | None
    tried: list[str]
    groups: list[GroupView]  # of a corpus. Those that got worse come first
    causes: list[CauseView]
    causeCount: int
    allExplained: bool
    offerExtending: bool
    newTokens: int
    unusedCount: int
    unused: list[TokenView]


def diff_view(found: Diff, old: Pipeline, new: Pipeline) -> DiffView:
    groups = [
        GroupView(
            name=name,
            headline=change.headline(),
            before=change.tokens_before,
            after=change.tokens_after,
            changed=change.changed,
            worse=change.worse,
        )
        for name, change in found.groups.items()
        if found.tried is None
    ]
    causes, views = _CauseViews(found, old, new), TokenViews(new)
    return DiffView(
        verdict=verdict(found),
        changed=found.changed,
        shortest=None if found.shortest is None else outcomes_view(old, new, found.shortest),
        tried=what_was_tried(found),
        groups=sorted(groups, key=lambda group: (not group["worse"], not group["changed"])),
        causes=[causes.view(*each) for each in islice(found.causes.items(), MOST_CAUSES)],
        causeCount=len(found.causes),
        allExplained=found.all_explained,
        offerExtending=found.harmed_by_added_tokens and old.model.merge_count > 0,
        newTokens=found.new_tokens,
        unusedCount=len(found.unused),
        unused=[views.token(*entry) for entry in found.unused[:MOST_UNUSED]],
    )


class _CauseViews:
    def __init__(self, found: Diff, old: Pipeline, new: Pipeline) -> None:
        self._found, self._old, self._new = found, old, new
        self._old_views, self._new_views = TokenViews(old), TokenViews(new)

    def view(self, cause: Cause, count: CauseCount) -> CauseView:
        culprits, total = self._culprits(cause, count)
        return CauseView(
            title=cause.title,
            culprits=culprits,
            moreCulprits=total - len(culprits),
            edit=stage_edit(cause, self._old, self._new),
            lines=count.lines,
        )

    def _culprits(self, cause: Cause, count: CauseCount) -> tuple[list[Culprit], int]:
        """The first few, and the number of them all."""
        if cause.kind == "post_processor":  # `stage_edit` names its tokens
            return [], 0
        if cause.kind == "moved_id":
            moves = moves_of(self._found, count)
            return [
                Culprit(parts=[self._new_views.token(move.token, move.after)], oldId=move.before)
                for move in moves[:_MOST_NAMED]
            ], len(moves)
        members = [member for member in count.members if member.tokens]
        first = members[:_MOST_NAMED]
        return [Culprit(parts=self._tokens(member), oldId=None) for member in first], len(members)

    def _tokens(self, cause: Cause) -> list[TokenView]:
        views = self._old_views if cause.is_gone else self._new_views
        pipeline = self._old if cause.is_gone else self._new
        # Only its id tells that a token is an added one, which is spelled as plain text.
        added = {} if "merge" in cause.kind else {t.content: t.id for t in pipeline.added_tokens}
        return [views.token(token, added.get(token)) for token in cause.tokens]


def outcomes_view(old: Pipeline, new: Pipeline, text: str) -> OutcomesView:
    before, after = _outcome(old, text), _outcome(new, text)
    if before["decoded"] == after["decoded"]:
        before["decoded"] = after["decoded"] = None
    is_plain = (text.isascii() and text.isprintable()) or len(text) > _LONGEST_SPELLED_OUT
    code_points = None if is_plain else " ".join(f"U+{ord(each):04X}" for each in text)
    return OutcomesView(text=clip(text), codePoints=code_points, before=before, after=after)


def _outcome(pipeline: Pipeline, text: str) -> OutcomeView:
    try:
        trace = pipeline.trace(text)
    except TokenizerError as error:
        return OutcomeView(tokens=[], tokenCount=0, decoded=None, refusal=str(error))
    views = TokenViews(pipeline)
    tokens = [view for run in trace.runs for view in views.of_run(trace, run)]
    return OutcomeView(
        tokens=tokens[:_MOST_TOKENS],
        tokenCount=len(trace.ids),
        decoded=clip(trace.decoded),
        refusal=None,
    )


def cause_rows(found: Diff) -> Iterator[tuple[object, ...]]:
    yield "kind", "tokens", "lines", "places", "example", "tokens_json"
    for cause, count in found.causes.items():
        tokens = (" + " if len(count.members) == 1 else " ").join(count.tokens)
        example = count.examples[0].text
        yield cause.kind, tokens, count.lines, count.places, example, exact(count.tokens)


def unused_rows(found: Diff) -> Iterator[tuple[object, ...]]:
    yield "id", "token", "token_json"
    for token, token_id in found.unused:
        yield token_id, token, exact(token)
