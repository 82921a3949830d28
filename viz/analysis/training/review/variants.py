"""The trainer with each of the usual mistakes. One that gives someone's merges explains them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from viz.analysis.corpus import texts_of
from viz.analysis.training.bpe.ties import TAKES, TieRule, tie_order
from viz.analysis.training.corpus import TrainingCorpus, count_found
from viz.analysis.training.pair_queue import PairQueue
from viz.analysis.training.pairs import Pair, PairCounts
from viz.analysis.training.review.miscounts import (
    CountedOnce,
    Counts,
    NeverLowered,
    WithoutOverlaps,
)
from viz.analysis.training.review.orders import TieBreak
from viz.analysis.training.scheme import Scheme
from viz.loading.byte_splits import PATTERNS

Cause = Literal["tie", "overlap", "unweighted", "split", "special_token", "stale_counts", "other"]

_OTHER_SPLITS = {
    "whitespace": "at whitespace",
    "gpt2": "with GPT-2's pattern",
    PATTERNS["cl100k"]: "with GPT-4's pattern",
}
_BY_WORD = "Cut the text into words first, and count pairs only inside a word."
_RECOUNT = (
    "After each merge, lower the counts of the pairs on both sides of it, and count the pairs "
    "with the new token. If you keep a heap, skip the entries whose count has changed."
)


@dataclass(frozen=True)
class Variant:
    cause: Cause
    does: str  # completes "a trainer that"
    fix: str
    scheme: Scheme
    counts: type[Counts] = Counts
    weighted: bool = True
    joins_words: bool = False
    tie_break: TieBreak | None = None

    @property
    def is_unsplit(self) -> bool:
        """Such a trainer holds the whole text, and not only its distinct words."""
        return self.joins_words or self.scheme.split == "none"

    def start(self, corpus: TrainingCorpus, words: Counter[str] | None = None) -> Counts:
        """`words` are those of the corpus under this variant's scheme, if they are at hand."""
        return self.counts(PairCounts(self._symbols(corpus, words)))

    def _symbols(
        self, corpus: TrainingCorpus, words: Counter[str] | None
    ) -> Iterable[tuple[list[str], int]]:
        find, start = self.scheme.word_finder(), self.scheme.start
        if self.joins_words:
            rows = ([s for word in find(text) for s in start(word)] for text in texts_of(corpus))
            return ((row, 1) for row in rows if row)
        words = count_found(corpus, find) if words is None else words
        return ((start(word), count if self.weighted else 1) for word, count in words.items())


def tie_variant(tie_break: TieBreak, rule: TieRule, scheme: Scheme) -> Variant:
    does = f"breaks a tie by taking {tie_break.takes}"
    in_bytes = ", comparing bytes" if (rule, scheme.symbols) == ("greatest", "bytes") else ""
    fix = f"Of the most frequent pairs, take {TAKES[rule]}{in_bytes}."
    return Variant("tie", does, fix, scheme, tie_break=tie_break)


def stale_variant(scheme: Scheme) -> Variant:
    does = "goes by counts from before an earlier merge"
    return Variant("stale_counts", does, _RECOUNT, scheme, NeverLowered)


def counting_variants(scheme: Scheme) -> Iterator[Variant]:
    """Every variant that breaks ties as it likes, but has other counts than the right ones."""
    yield Variant(
        "overlap",
        "counts a a a as one pair",
        "Count a pair at every position, so that a a a has it twice. Only merging skips ahead.",
        scheme,
        WithoutOverlaps,
    )
    yield Variant(
        "unweighted",
        "counts each distinct word once",
        "For each pair in a word, add the number of times that the word occurs, not 1.",
        scheme,
        weighted=False,
    )
    yield replace(stale_variant(scheme), does="never lowers a pair's count after a merge")
    yield replace(
        stale_variant(scheme), does="counts the pairs only once, at the start", counts=CountedOnce
    )
    if scheme.special_tokens:
        yield Variant(
            "special_token",
            "leaves the special tokens in the corpus",
            "Cut the text at each special token, and drop it, before you cut it into words.",
            replace(scheme, special_tokens=()),
        )
    if scheme.split != "none":
        whole = replace(scheme, split="none")
        yield Variant("split", "merges across words, as it never splits the text", _BY_WORD, whole)
    if scheme.split == "whitespace":
        does = "drops the spaces, and then merges across words"
        yield Variant("split", does, _BY_WORD, scheme, joins_words=True)
    for split, how in _OTHER_SPLITS.items():
        if split != scheme.split:
            fix = "If your course asks for that split, check with it. If not, change yours."
            yield Variant("split", f"splits the text {how}", fix, replace(scheme, split=split))


def gives(
    counts: Counts, merges: Sequence[Pair], rule: TieRule | None, scheme: Scheme
) -> Literal["exactly", "but for ties", "no"]:
    """Whether a trainer with these counts makes these merges. With no rule, ties do not matter."""
    queue = PairQueue(counts.counts, tie_order(rule or "first", counts.pairs, scheme))
    follows_rule = True
    for pair in merges:
        top = queue.top(1)
        if not top or counts.counts.get(pair) != top[0].occurrences:
            return "no"
        follows_rule = follows_rule and pair == (top[0].left, top[0].right)
        queue.update(counts.merge(pair))
    return "exactly" if follows_rule or rule is None else "but for ties"
