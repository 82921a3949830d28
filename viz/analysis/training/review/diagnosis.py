"""Finding the variants of the trainer that explain a list with a wrong merge."""

from collections.abc import Sequence
from typing import NamedTuple

from viz.analysis.training.corpus import TrainingCorpus, is_word_counts
from viz.analysis.training.pair_queue import PairQueue
from viz.analysis.training.pairs import Pair, PairCounts
from viz.analysis.training.review.replay import Replay, WrongMerge
from viz.analysis.training.review.variants import (
    Variant,
    counting_variants,
    gives,
    stale_variant,
    tie_variant,
)
from viz.progress import Progress

# An unsplit text takes memory for each character. Up to the first length it is always tried. Up to
# the second it is tried if the list has a pair that no word has, as merging across words soon does.
SHORT_TEXT = 100_000
LONGEST_UNSPLIT_TEXT = 10_000_000


class Diagnosis(NamedTuple):
    variants: list[Variant]  # those that give every merge
    next_wrong: int | None = None  # after a wrong tie: the first pair that is not a most frequent


class _Survey(NamedTuple):
    """What the right counts say about the whole list."""

    each_was_once_top: bool  # each pair had, at some time, the count that its merge needed
    has_absent_pair: bool


def diagnose(
    merges: Sequence[Pair],
    corpus: TrainingCorpus,
    replay: Replay,
    wrong: WrongMerge,
    progress: Progress,
) -> Diagnosis:
    words, scheme, rule = replay.words, replay.scheme, replay.rule
    survey = _survey(merges, PairCounts((scheme.start(w), n) for w, n in words.items()))
    longest = LONGEST_UNSPLIT_TEXT if survey.has_absent_pair else SHORT_TEXT
    listed = corpus if is_word_counts(corpus) else words
    is_short = sum(len(word) * count for word, count in listed.items()) <= longest
    text = _running_text(corpus) if is_short else None

    exact: list[Variant] = []
    but_for_ties: list[Variant] = []
    for variant in counting_variants(scheme):
        progress(None)
        source = text if variant.cause == "split" and variant.is_unsplit else corpus
        if source is None:
            continue
        counts = variant.start(source, words if variant.scheme == scheme else None)
        verdict = gives(counts, merges, rule, scheme)
        if verdict != "no":
            (exact if verdict == "exactly" else but_for_ties).append(variant)

    if wrong.is_tie and rule:
        any_tie = Replay(words, scheme, None)
        later = any_tie.follow(merges)
        if later is None:
            exact[:0] = [tie_variant(each, rule, scheme) for each in any_tie.following]
        return Diagnosis(exact, later and later.step)
    # Counts can be stale in more ways than the variants have, such as on one side of a merge only.
    stale = [stale_variant(scheme)] if survey.each_was_once_top else []
    found = exact or but_for_ties or stale
    if sum(variant.cause == "stale_counts" for variant in found) > 1:  # one cure serves them all
        found = [*(each for each in found if each.cause != "stale_counts"), stale_variant(scheme)]
    return Diagnosis(found)


def _survey(merges: Sequence[Pair], pairs: PairCounts) -> _Survey:
    queue = PairQueue(pairs.counts, pairs.first_slot)
    highest = dict(pairs.counts)  # a count never rises, so a pair's first is its highest
    each_was_once_top, has_absent_pair = True, False
    for pair in merges:
        needed = max((best.occurrences for best in queue.top(1)), default=1)
        each_was_once_top = each_was_once_top and highest.get(pair, 0) >= needed
        if pair not in pairs.counts:
            has_absent_pair = True
            continue
        changes = pairs.merge(*pair, "".join(pair))
        queue.update(changes)
        highest |= {new: count for new, count in changes.items() if count > 0}
    return _Survey(each_was_once_top, has_absent_pair)


def _running_text(corpus: TrainingCorpus) -> TrainingCorpus:
    """Word counts are written out, each word as often as it occurs."""
    if not is_word_counts(corpus):
        return corpus
    return " ".join(word for word, count in corpus.items() if word for _ in range(count))
