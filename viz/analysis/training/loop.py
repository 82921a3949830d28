"""BPE training: count the pairs, merge the most frequent, and repeat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral

from viz.analysis.training.corpus import Scheme, count_words
from viz.analysis.training.document import build_tokenizer
from viz.analysis.training.pairs import Candidate, PairCounts
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded

MAX_MERGES = 10_000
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


def train(
    corpus: str | Mapping[str, int],
    merges: int = 10,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Training:
    """Learn merges from a text or from word counts. `progress` is told (learned, wanted)."""
    if isinstance(merges, bool) or not isinstance(merges, Integral):
        raise TokenizerError(f"merges must be a whole number, not {quote(merges)}")
    if not 0 <= merges <= MAX_MERGES:
        raise TokenizerError(f"merges must be from 0 to {MAX_MERGES:,}, not {merges:,}")
    scheme = Scheme(split, symbols, "" if end_of_word is None else end_of_word)
    words = count_words(corpus, scheme)
    pairs = PairCounts((scheme.start(word), count) for word, count in words.items())

    steps: list[TrainingStep] = []
    length, characters = pairs.length, 0
    while len(steps) < merges and (candidates := pairs.most_frequent(CANDIDATES_KEPT)):
        left, right, count = candidates[0]
        characters += len(left) + len(right)
        if characters > MAX_VOCABULARY_CHARACTERS:
            raise TokenizerError(
                f"the tokens would hold over {MAX_VOCABULARY_CHARACTERS:,} characters in all: "
                f"ask for at most {len(steps):,} merges, or split the text into shorter words"
            )
        tied = pairs.with_count[count]
        token = pairs.merge(left, right)
        steps.append(TrainingStep(left, right, count, token, candidates, tied, pairs.length))
        if progress:
            progress(len(steps), merges)

    notes = []
    if len(steps) < merges:
        notes.append(
            f"Training stopped after {len(steps):,} of {merges:,} merges: no pair was left."
        )
    learned = {step.token: (step.left, step.right) for step in steps}
    loaded = build_tokenizer(words, learned, scheme, notes)
    remaining = pairs.most_frequent(CANDIDATES_KEPT)
    return Training(steps, loaded, remaining, length, list(pairs.words()))
