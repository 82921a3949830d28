"""Why two tokenizers give one line different ids: the added token, merge or stage responsible."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from viz.analysis.wording import STAGE_TITLES
from viz.core.aligned import Aligned, Span, cover
from viz.core.component import Component
from viz.core.limits import budget_for
from viz.core.models.steps import Merge
from viz.core.pipeline import Pipeline
from viz.core.sequence import EncodedSequence

T = TypeVar("T")

KINDS = {
    "added_token": "Added token",
    "removed_added_token": "Added token that is gone",
    "new_merge": "New merge",
    "removed_merge": "Merge that is gone",
    "merge_order": "Merge that changed its place",
    "new_token": "New token",
    "removed_token": "Token that is gone",
    "moved_id": "Token with another id",
    **STAGE_TITLES,
}


class Cause(NamedTuple):
    kind: str  # a key of KINDS
    tokens: tuple[str, ...] = ()  # as the file spells them: one token, or a merge's two parts

    @property
    def is_gone(self) -> bool:
        """Whether its tokens are the old version's."""
        return self.kind.startswith("removed_")


class _Side:
    """One tokenizer's run on the line."""

    def __init__(self, pipeline: Pipeline, text: str) -> None:
        self.pipeline = pipeline
        self.sequence: EncodedSequence = pipeline.trace(text, add_special_tokens=False).sequences[0]
        self.run = self.sequence.run
        pieces = self.sequence.pieces
        self.added = {(p.span(), p.text) for p in pieces if p.token_id is not None}

    def cuts(self) -> dict[int, int]:
        """Each place in the text at which the tokens can be cut, with the tokens before it."""
        found = {0: 0}
        reached = 0
        for index, (start, end) in enumerate(self.sequence.spans):
            if start >= reached:
                found[reached] = index
            reached = max(reached, end)
        return found | {0: 0, len(self.sequence.text): len(self.run.ids)}

    def piece_indices(self, tokens: range) -> range:
        if not tokens:
            return range(0)
        first = self.sequence.first_tokens
        return range(bisect_right(first, tokens[0]) - 1, bisect_right(first, tokens[-1]))

    def words(self, tokens: range) -> list[str]:
        return [self.sequence.pieces[index].text for index in self.piece_indices(tokens)]

    def word_spans(self, tokens: range) -> list[Span]:
        return [self._word_span(index) for index in self.piece_indices(tokens)]

    def _word_span(self, index: int) -> Span:
        first, spans = self.sequence.first_tokens, self.sequence.spans
        if first[index] == first[index + 1]:  # all of the word was dropped
            return self.sequence.pieces[index].span()
        return spans[first[index]][0], spans[first[index + 1] - 1][1]

    def merges(self, tokens: range) -> list[Merge]:
        """The merges that made these tokens."""
        steps: list[object] = []
        for index in self.piece_indices(tokens):
            piece, result = self.sequence.pieces[index], self.sequence.results[index]
            base = self.sequence.first_tokens[index]
            ranges = result.ranges[max(tokens.start - base, 0) : tokens.stop - base]
            if piece.token_id is None and ranges:
                steps += self.pipeline.model.steps_within(piece.text, result, cover(ranges))
        return [step for step in steps if isinstance(step, Merge)]


class CauseFinder:
    """Both pipelines are without truncation and padding."""

    def __init__(self, old: Pipeline, new: Pipeline) -> None:
        self._old, self._new = old, new
        self._other_normalizer = differ(old.normalizers, new.normalizers)
        self._other_split = differ(old.pre_tokenizers, new.pre_tokenizers)

    def changes(self, text: str) -> Iterator[tuple[Span, Cause]]:
        """Each stretch of the text whose ids differ, between cuts that both tokenizers make."""
        old, new = _Side(self._old, text), _Side(self._new, text)
        old_cuts, new_cuts = old.cuts(), new.cuts()
        added = sorted(
            [(span, Cause("added_token", (token,))) for span, token in new.added - old.added]
            + [(span, Cause("removed_added_token", (t,))) for span, t in old.added - new.added]
        )
        for start, end in pairwise(sorted(old_cuts.keys() & new_cuts.keys())):
            before = range(old_cuts[start], old_cuts[end])
            after = range(new_cuts[start], new_cuts[end])
            if _part(old.run.ids, before) == _part(new.run.ids, after):
                continue
            nearest = _nearest(added, (start, end))
            words = cover([(start, end), *old.word_spans(before), *new.word_spans(after)])
            if _part(old.run.tokens, before) == _part(new.run.tokens, after):
                moved = next(
                    old.run.tokens[i]
                    for i, j in zip(before, after, strict=True)
                    if old.run.ids[i] != new.run.ids[j]
                )
                cause = Cause("moved_id", (moved,))
            elif nearest and _distance(nearest[0], words) < 0:
                cause = nearest[1]
            elif old.words(before) == new.words(after):
                cause = self._in_model(old, before, new, after)
            else:
                cause = self._before_model(old, new, words) or (
                    nearest[1] if nearest else self._in_model(old, before, new, after)
                )
            yield (start, end), cause

    def _before_model(self, old: _Side, new: _Side, span: Span) -> Cause | None:
        if self._other_normalizer and self._other_split:
            text = old.sequence.text[slice(*span)]
            same = _normalized(old.pipeline, text) == _normalized(new.pipeline, text)
            return Cause("pre_tokenizer" if same else "normalizer")
        if self._other_normalizer:
            return Cause("normalizer")
        return Cause("pre_tokenizer") if self._other_split else None

    def _in_model(self, old: _Side, before: range, new: _Side, after: range) -> Cause:
        old_model, new_model = self._old.model, self._new.model
        if old_model.method != new_model.method:
            return Cause("model")
        old_merges, new_merges = old.merges(before), new.merges(after)
        for merge in new_merges:
            if old_model.rank_of(merge.left, merge.right) is None:
                return Cause("new_merge", (merge.left, merge.right))
        for merge in old_merges:
            if new_model.rank_of(merge.left, merge.right) is None:
                return Cause("removed_merge", (merge.left, merge.right))
        for token in _part(new.run.tokens, after):
            if token not in old_model.vocab:
                return Cause("new_token", (token,))
        for token in _part(old.run.tokens, before):
            if token not in new_model.vocab:
                return Cause("removed_token", (token,))
        for first, second in zip(old_merges, new_merges, strict=False):
            if (first.left, first.right) != (second.left, second.right):
                return Cause("merge_order", (second.left, second.right))
        return Cause("model")


def differ(old: Sequence[Component | None], new: Sequence[Component | None]) -> bool:
    return [part and part.spec.data for part in old] != [part and part.spec.data for part in new]


def _normalized(pipeline: Pipeline, text: str) -> str:
    piece = Aligned(text)
    with budget_for(len(text)):
        for normalizer in pipeline.normalizers:
            with normalizer.running():
                piece = normalizer.normalize(piece)
    return piece.text


def _part(items: list[T], indices: range) -> list[T]:
    return items[indices.start : indices.stop]


def _distance(first: Span, second: Span) -> int:
    """Below zero if they overlap."""
    return max(first[0], second[0]) - min(first[1], second[1])


def _nearest(added: list[tuple[Span, Cause]], span: Span) -> tuple[Span, Cause] | None:
    """`added` is in the order of the text."""
    at = bisect_right(added, span[0], key=lambda entry: entry[0][0])
    around = added[max(at - 1, 0) : at + 1]
    return min(around, key=lambda entry: _distance(entry[0], span), default=None)
