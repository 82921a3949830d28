"""What an edit changed on a corpus, as view data for `before-after.js`, and as rows for CSV."""

from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from viz.analysis.compare.before_after import Diff
from viz.analysis.compare.causes import KINDS, Cause
from viz.core.pipeline import Pipeline
from viz.render.spreadsheet import exact
from viz.render.tokens import TokenView, TokenViews

MOST_CAUSES = 100
MOST_UNUSED = 200


class GroupView(TypedDict):
    name: str
    headline: str
    before: int
    after: int
    changed: bool
    worse: bool  # it takes more tokens, or no longer decodes as it did


class CauseView(TypedDict):
    title: str
    tokens: list[TokenView]
    lines: int


class DiffView(TypedDict):
    groups: list[GroupView]  # those that got worse come first
    causes: list[CauseView]
    causeCount: int
    allExplained: bool
    offerExtending: bool
    newTokens: int
    unusedCount: int
    unused: list[TokenView]


def diff_view(found: Diff, old: Pipeline, new: Pipeline) -> DiffView:
    views = {False: TokenViews(new), True: TokenViews(old)}
    added = {token.content: token.id for each in (old, new) for token in each.added_tokens}

    def tokens_of(cause: Cause) -> list[TokenView]:
        # Only its id tells that a token is an added one, which is spelled as plain text.
        ids = added if "added" in cause.kind or cause.kind == "moved_id" else {}
        return [views[cause.is_gone].token(t, ids.get(t)) for t in cause.tokens]

    groups = [
        GroupView(
            name=name,
            headline=change.headline(),
            before=change.tokens_before,
            after=change.tokens_after,
            changed=bool(change.changed_lines or change.decoded_differently),
            worse=change.tokens_after > change.tokens_before or change.decoded_differently > 0,
        )
        for name, change in found.groups.items()
    ]
    return DiffView(
        groups=sorted(groups, key=lambda group: (not group["worse"], not group["changed"])),
        causes=[
            CauseView(title=KINDS[cause.kind], tokens=tokens_of(cause), lines=count.lines)
            for cause, count in islice(found.causes.items(), MOST_CAUSES)
        ],
        causeCount=len(found.causes),
        allExplained=found.all_explained,
        offerExtending=found.harmed_by_added_tokens and old.model.merge_count > 0,
        newTokens=found.new_tokens,
        unusedCount=len(found.unused),
        unused=[views[False].token(*entry) for entry in found.unused[:MOST_UNUSED]],
    )


def cause_rows(found: Diff) -> Iterator[tuple[object, ...]]:
    yield "kind", "tokens", "lines", "places", "example", "tokens_json"
    for cause, count in found.causes.items():
        tokens = " + ".join(cause.tokens)
        example = count.examples[0].text
        yield cause.kind, tokens, count.lines, count.places, example, exact(cause.tokens)


def unused_rows(found: Diff) -> Iterator[tuple[object, ...]]:
    yield "id", "token", "token_json"
    for token, token_id in found.unused:
        yield token_id, token, exact(token)
