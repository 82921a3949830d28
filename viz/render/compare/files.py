"""Several tokenizer files side by side, as view data for `files.js`, and as rows for CSV."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil
from typing import TypedDict

from viz.analysis.compare.settings import compare_settings, ignored_ids
from viz.analysis.compare.vocabularies import Overlap, id_changes
from viz.analysis.wording import counted
from viz.core.errors import quote
from viz.core.pipeline import Pipeline
from viz.render.spreadsheet import exact
from viz.render.tokens import TokenView, TokenViews, clip

TOKENS_PER_PAGE = 150
CHANGES_PER_PAGE = 12

# Plain tuples, which pass quickly between processes.
MoveRow = tuple[str, int | None, int | None, str | None]


class MoveView(TypedDict):
    token: str
    before: int | None  # None for a new token
    after: int | None  # None for one that was removed
    successor: str | None  # the token that has its old id now


class SettingView(TypedDict):
    stage: str
    name: str
    values: tuple[str | None, ...]
    differs: bool


class FilesSummary(TypedDict):
    names: list[str]
    settings: list[SettingView]
    notes: list[str]
    shared: list[list[int]]
    inAll: int
    ownCounts: list[int]


class OwnTokens(TypedDict):
    name: str
    page: int  # from 0
    pages: int
    tokens: list[TokenView]


class IdsView(TypedDict):
    related: bool
    kept: int
    moved: int
    removed: int
    added: int
    page: int
    pages: int
    rows: list[MoveView]


@dataclass(frozen=True)
class FileComparison:
    summary: FilesSummary
    own: dict[str, list[tuple[str, int]]]  # the tokens that only one has, with their ids

    def own_tokens(self, name: str, pipeline: Pipeline, page: int) -> OwnTokens:
        page, pages, part = _page(len(self.own[name]), page, TOKENS_PER_PAGE)
        views = TokenViews(pipeline)
        tokens = [views.token(*entry) for entry in self.own[name][part]]
        return OwnTokens(name=name, page=page, pages=pages, tokens=tokens)


def compare_files(pipelines: Mapping[str, Pipeline]) -> FileComparison:
    overlap = Overlap(pipelines)
    summary = FilesSummary(
        names=list(pipelines),
        settings=[
            SettingView(stage=each.stage, name=each.name, values=each.values, differs=each.differs)
            for each in compare_settings(list(pipelines.values()))
        ],
        notes=[note for entry in pipelines.items() for note in _ignored_ids_note(*entry)],
        shared=[list(counts.values()) for counts in overlap.shared.values()],
        inAll=overlap.in_all,
        ownCounts=[len(tokens) for tokens in overlap.only.values()],
    )
    own = {name: [(e.token, e.id) for e in only.values()] for name, only in overlap.only.items()}
    return FileComparison(summary, own)


def _ignored_ids_note(name: str, pipeline: Pipeline) -> Iterator[str]:
    if tokens := ignored_ids(pipeline):
        first = tokens[0]
        more = f" The same goes for {counted(len(tokens) - 1, 'other')}." if tokens[1:] else ""
        yield (
            f"In {name}, added_tokens gives {quote(first.content)} the id "
            f"{quote(first.spec.data['id'])}, but it gets {first.id}: Hugging Face's library "
            f"ignores the ids that are written there.{more}"
        )


@dataclass(frozen=True)
class IdComparison:
    related: bool
    counts: tuple[int, int, int, int]  # kept, moved, removed, added
    rows: list[MoveRow]

    def view(self, page: int) -> IdsView:
        page, pages, part = _page(len(self.rows), page, CHANGES_PER_PAGE)
        kept, moved, removed, added = self.counts
        rows = [
            MoveView(token=clip(token), before=old, after=new, successor=heir and clip(heir))
            for token, old, new, heir in self.rows[part]
        ]
        return IdsView(
            related=self.related,
            kept=kept,
            moved=moved,
            removed=removed,
            added=added,
            page=page,
            pages=pages,
            rows=rows,
        )

    def csv_rows(self, pair: tuple[str, str]) -> Iterator[tuple[object, ...]]:
        yield (
            *("token", "id_before", "id_after", "old_id_now_means"),
            *("token_json", "old_id_now_means_json", "tokenizer_before", "tokenizer_after"),
        )
        for row in self.rows:
            yield *row, exact(row[0]), exact(row[3]), *pair


def compare_ids(before: Pipeline, after: Pipeline) -> IdComparison:
    found = id_changes(before, after)
    counts = (found.kept, len(found.moved), len(found.removed), len(found.added))
    moves = (*found.moved, *found.removed, *found.added)
    return IdComparison(
        found.related, counts, [(m.token, m.before, m.after, m.successor) for m in moves]
    )


def own_token_rows(pipelines: Mapping[str, Pipeline]) -> Iterator[tuple[object, ...]]:
    yield "tokenizer", "id", "token", "meaning", "token_json"
    for name, own in Overlap(pipelines).only.items():
        for meaning, (token, token_id) in own.items():
            yield name, token_id, token, meaning.decode(errors="backslashreplace"), exact(token)


def _page(total: int, page: int, size: int) -> tuple[int, int, slice]:
    """The nearest page that exists, the number of pages, and that page's part."""
    pages = max(1, ceil(total / size))
    page = max(0, min(page, pages - 1))
    return page, pages, slice(page * size, (page + 1) * size)
