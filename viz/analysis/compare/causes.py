"""Why two tokenizers give one line different ids: the added token, merge or stage responsible."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from viz.analysis.compare.vocabularies import Entry, respellings
from viz.analysis.spelling import spelling_of
from viz.analysis.wording import STAGE_TITLES
from viz.core.aligned import Aligned, Span, cover
from viz.core.component import Component
from viz.core.errors import TokenizerError
from viz.core.limits import budget_for
from viz.core.models.steps import Merge
from viz.core.pipeline import Pipeline
from viz.core.sequence import EncodedSequence
from viz.core.totals import without_limits

T = TypeVar("T")

KINDS = {
    "added_token": "Added token",
    "removed_added_token": "Added token that is gone",
    "new_merge": "New merge",
    "removed_merge": "Merge that is gone",
    "merge_order": "Merge that changed its place",
    "new_token": "New token",
    "removed_token": "Token that is gone",
    "respelled_token": "Token that is spelled otherwise",
    "moved_id": "Token with another id",
    "special_flag": "Token that only one marks as special",
    "refusal": "Only one of them refuses the text",
    **STAGE_TITLES,
}
_NOT_IN_THE_CUTS = (
    *("moved_id", "respelled_token", "special_flag", "refusal"),
    *("truncation", "post_processor", "padding", "decoder"),
)


class Cause(NamedTuple):
    kind: str  # a key of KINDS
    tokens: tuple[str, ...] = ()  # as the file spells them: one token, or a merge's two parts

    @property
    def title(self) -> str:
        return KINDS[self.kind]

    @property
    def changes_cuts(self) -> bool:
        """Whether it shows in a word's stages, and not only in its ids or after the model."""
        return self.kind not in _NOT_IN_THE_CUTS

    @property
    def is_gone(self) -> bool:
        """Whether its tokens are the old version's."""
        return self.kind.startswith("removed_")


class _Side:
    """One tokenizer's run on the line. `contents` has its added tokens by id."""

    def __init__(self, pipeline: Pipeline, contents: Mapping[int, str], text: str) -> None:
        self.pipeline = pipeline
        self.sequence: EncodedSequence = pipeline.trace(text, add_special_tokens=False).sequences[0]
        self.run = self.sequence.run
        pieces = self.sequence.pieces
        # A piece also holds the spaces that its token strips.
        self.added = {(p.span(), contents[p.token_id]) for p in pieces if p.token_id is not None}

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

    def words(self, tokens: range) -> list[bytes]:
        """What the model was handed for these tokens, however the file spells it."""
        spelling = spelling_of(self.pipeline)
        pieces = (self.sequence.pieces[index] for index in self.piece_indices(tokens))
        return [spelling.bytes_of(piece.text) for piece in pieces]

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
        self._contents = [{t.id: t.content for t in each.added_tokens} for each in (old, new)]
        self._same_rules = spelling_of(old) == spelling_of(new)

    @cached_property
    def _old_spellings(self) -> dict[str, str]:
        return respellings(self._old, self._new)

    @cached_property
    def _new_spellings(self) -> dict[str, str]:
        return {old: new for new, old in self._old_spellings.items()}

    def _as_old(self, token: str) -> str:
        return self._old_spellings.get(token, token)

    def _as_new(self, token: str) -> str:
        return self._new_spellings.get(token, token)

    def changes(self, text: str) -> Iterator[tuple[Span, Cause]]:
        """Each stretch of the text whose ids differ, between cuts that both tokenizers make."""
        old = _Side(self._old, self._contents[0], text)
        new = _Side(self._new, self._contents[1], text)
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
            if _part(old.run.tokens, before) == [*map(self._as_old, _part(new.run.tokens, after))]:
                moved = next(
                    new.run.tokens[j]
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
        for token in _part(new.run.tokens, after):
            if self._same_rules and token in self._old_spellings:
                return Cause("respelled_token", (token,))
        old_merges, new_merges = old.merges(before), new.merges(after)
        for merge in new_merges:
            if old_model.rank_of(self._as_old(merge.left), self._as_old(merge.right)) is None:
                return Cause("new_merge", (merge.left, merge.right))
        for merge in old_merges:
            if new_model.rank_of(self._as_new(merge.left), self._as_new(merge.right)) is None:
                return Cause("removed_merge", (merge.left, merge.right))
        for token in _part(new.run.tokens, after):
            if self._as_old(token) not in old_model.vocab:
                return Cause("new_token", (token,))
        for token in _part(old.run.tokens, before):
            if self._as_new(token) not in new_model.vocab:
                return Cause("removed_token", (token,))
        for first, second in zip(old_merges, new_merges, strict=False):
            if (first.left, first.right) != (self._as_old(second.left), self._as_old(second.right)):
                return Cause("merge_order", (second.left, second.right))
        return Cause("model")


def inserted_tokens(pipeline: Pipeline) -> Counter[Entry]:
    """What the post-processor puts round a text."""
    try:
        runs = without_limits(pipeline).trace("").runs
    except TokenizerError:
        return Counter()
    return Counter(Entry(*each) for run in runs for each in zip(run.tokens, run.ids, strict=True))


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
