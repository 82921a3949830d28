"""BPE training: count the pairs, merge the most frequent, and repeat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import NamedTuple

from viz.analysis.summary import embedding_rows
from viz.analysis.training.bpe.ties import TieRule, tie_order, tie_rule
from viz.analysis.training.corpus import TrainingCorpus, count_words
from viz.analysis.training.document import build_tokenizer
from viz.analysis.training.pair_queue import PairQueue, TieOrder
from viz.analysis.training.pairs import Candidate, Pair, PairCounts
from viz.analysis.training.scheme import Scheme
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded
from viz.progress import Progress

# Once every pair in a long word is tied, each merge extends the token before it, and the
# vocabulary's size grows with the square of the number of merges.
MAX_VOCABULARY_CHARACTERS = 200_000_000
CANDIDATES_KEPT = 8


@dataclass(frozen=True, slots=True)
class TrainingStep:
    """`left` and `right` stood side by side `count` times, and became `token`."""

    left: str
    right: str
    count: int
    token: str = field(repr=False)
    candidates: list[Candidate] = field(repr=False)  # the top pairs, with this one first
    tied: int = field(repr=False)  # how many pairs had this count, this one included
    length: int = field(repr=False)  # the symbols in the corpus afterwards


@dataclass(frozen=True, eq=False)
class Training:
    steps: list[TrainingStep]
    loaded: Loaded
    remaining: list[Candidate]  # the top pairs after the last step
    length: int  # the symbols in the corpus before any merge
    words: list[tuple[list[str], int]] = field(repr=False)  # their final tokens and their counts
    # The rule that broke the ties. None for someone else's merges, which may follow any.
    ties: TieRule | None = field(default="first", kw_only=True)


class Learned(NamedTuple):
    steps: list[TrainingStep]
    remaining: list[Candidate]
    notes: list[str]


def train(
    corpus: TrainingCorpus,
    merges: int = 10,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
    progress: Progress | None = None,
    *,
    special_tokens: Sequence[str] = (),
    ties: str = "first",
    size: int | None = None,
    most_characters: int = MAX_VOCABULARY_CHARACTERS,
) -> Training:
    """Learn a tokenizer from a text, word counts or lines. `size` can stand in for `merges`."""
    check_merge_count(merges)
    rule = tie_rule(ties)
    scheme = Scheme(split, symbols, "" if end_of_word is None else end_of_word, special_tokens)
    words = count_words(corpus, scheme)
    if size is not None:
        merges = merges_for(size, embedding_rows(build_tokenizer(words, {}, scheme, ()).pipeline))
    pairs = PairCounts((scheme.start(word), count) for word, count in words.items())
    length = pairs.length
    steps, remaining, notes = learn(
        pairs, tie_order(rule, pairs, scheme), merges, progress, most_characters
    )
    learned = {step.token: (step.left, step.right) for step in steps}
    loaded = build_tokenizer(words, learned, scheme, notes, bytes_by_spelling=rule == "lowest_ids")
    return Training(steps, loaded, remaining, length, list(pairs.words()), ties=rule)


def learn(
    pairs: PairCounts,
    order: TieOrder,
    merges: int,
    progress: Progress | None,
    most_characters: int,
    join: Callable[[Pair], str] = "".join,
    allowed: Callable[[Pair], bool] = lambda pair: True,
) -> Learned:
    """Merge the most frequent pair, `merges` times, or until the new tokens are too long in all."""
    queue = PairQueue(pairs.counts, order, allowed)
    steps: list[TrainingStep] = []
    characters = 0
    stopped = "no pair was left"
    while (candidates := queue.top(CANDIDATES_KEPT)) and len(steps) < merges:
        left, right, count = candidates[0]
        token = join((left, right))
        characters += len(token)
        if characters > most_characters:
            stopped = (
                f"the new tokens would hold over {most_characters:,} characters in all. "
                "Split the text into shorter words to go on"
            )
            break
        tied = queue.with_count[count]
        queue.update(pairs.merge(left, right, token))
        steps.append(TrainingStep(left, right, count, token, candidates, tied, pairs.length))
        if progress:
            progress(len(steps) / merges)
    if len(steps) == merges:
        return Learned(steps, candidates, [])
    note = f"Training stopped after {len(steps):,} of {merges:,} merges: {stopped}."
    return Learned(steps, candidates, [note])


def check_merge_count(merges: object) -> None:
    if isinstance(merges, bool) or not isinstance(merges, Integral) or int(merges) < 0:
        raise TokenizerError(f"merges must be a whole number, 0 or more, not {quote(merges)}")


def merges_for(size: int, first_size: int) -> int:
    """The merges that take a vocabulary to this size."""
    if size < first_size:
        raise TokenizerError(
            f"the vocabulary has {first_size:,} tokens before any merge, "
            f"so its size cannot be {size:,}"
        )
    return size - first_size
