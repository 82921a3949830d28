"""Several tokenizer files side by side, as view data for `compare-files.js`."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from math import ceil

from viz.analysis.compare.files import IdChanges, Overlap, compare_settings, id_changes
from viz.core.pipeline import Pipeline
from viz.render.tokens import TokenViews, View, clip

TOKENS_PER_PAGE = 150
CHANGES_PER_PAGE = 12


class FileComparison:
    """Reads the vocabularies once, however often the view is paged."""

    def __init__(self, pipelines: Mapping[str, Pipeline]) -> None:
        self._pipelines = pipelines
        self._settings = compare_settings(list(pipelines.values()))
        self._overlap = Overlap(pipelines)
        self._changes: dict[tuple[str, str], IdChanges] = {}

    def closest_pair(self) -> tuple[str, str]:
        """The two that are most likely to be versions of one tokenizer."""
        shared = self._overlap.shared

        def likeness(pair: tuple[str, str]) -> float:
            first, second = pair
            return shared[first][second] / max(shared[first][first], shared[second][second], 1)

        return max(combinations(self._pipelines, 2), key=likeness)

    def view(self, focus: str, pair: tuple[str, str], token_page: int, change_page: int) -> View:
        """`focus` is the tokenizer whose own tokens are listed; `pair` is before and after."""
        overlap = self._overlap
        own = overlap.only[focus]
        views = TokenViews(self._pipelines[focus])
        token_paging, tokens = _page(len(own), token_page, TOKENS_PER_PAGE)
        changes = self._changes_of(pair)
        listed = [*changes.moved, *changes.removed, *changes.added]
        change_paging, rows = _page(len(listed), change_page, CHANGES_PER_PAGE)
        return {
            "names": list(self._pipelines),
            "settings": [each._asdict() | {"differs": each.differs} for each in self._settings],
            "shared": [list(counts.values()) for counts in overlap.shared.values()],
            "inAll": overlap.in_all,
            "ownCounts": [len(tokens) for tokens in overlap.only.values()],
            "own": token_paging
            | {
                "name": focus,
                "tokens": [
                    views.token(*e) for e in islice(own.values(), tokens.start, tokens.stop)
                ],
            },
            "ids": change_paging
            | {
                "pair": pair,
                "related": changes.related,
                "counts": [
                    changes.kept,
                    *map(len, (changes.moved, changes.removed, changes.added)),
                ],
                "rows": [
                    [clip(token), before, after, successor and clip(successor)]
                    for token, before, after, successor in listed[rows]
                ],
            },
        }

    def own_token_rows(self) -> Iterator[tuple[object, ...]]:
        yield "tokenizer", "id", "token", "meaning"
        for name, own in self._overlap.only.items():
            for meaning, entry in own.items():
                yield name, entry.id, entry.token, meaning.decode(errors="backslashreplace")

    def id_change_rows(self, pair: tuple[str, str]) -> Iterator[tuple[object, ...]]:
        changes = self._changes_of(pair)
        yield "token", "id_before", "id_after", "old_id_now_means"
        yield from (*changes.moved, *changes.removed, *changes.added)

    def _changes_of(self, pair: tuple[str, str]) -> IdChanges:
        if pair not in self._changes:
            self._changes = {pair: id_changes(*(self._pipelines[name] for name in pair))}
        return self._changes[pair]


def _page(total: int, page: int, size: int) -> tuple[View, slice]:
    pages = max(1, ceil(total / size))
    page = max(0, min(page, pages - 1))
    return {"page": page, "pages": pages}, slice(page * size, (page + 1) * size)
