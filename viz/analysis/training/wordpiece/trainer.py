"""WordPiece training: score the pairs, merge the one with the highest score, and repeat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from viz.analysis.training.bpe.trainer import (
    CANDIDATES_KEPT,
    MAX_VOCABULARY_CHARACTERS,
    check_merge_count,
)
from viz.analysis.training.corpus import TrainingCorpus, count_words
from viz.analysis.training.document import assemble
from viz.analysis.training.scheme import Scheme
from viz.analysis.training.wordpiece.scores import PREFIX, PairScores, ScoredPair
from viz.core.spec import Document
from viz.loading import Loaded
from viz.progress import Progress

_USUAL_LONGEST_WORD = 100  # BERT's: a longer word is unknown


@dataclass(frozen=True, slots=True)
class WordPieceStep:
    """`left` and `right` stood side by side `count` times, had the top `score`, and merged."""

    left: str
    right: str
    count: int
    score: Fraction
    token: str = field(repr=False)
    candidates: list[ScoredPair] = field(repr=False)  # the top pairs, with this one first
    tied: int = field(repr=False)  # how many pairs had this score, this one included
    most_frequent: ScoredPair = field(repr=False)  # the pair that BPE would have taken
    length: int = field(repr=False)  # the symbols in the corpus afterwards


@dataclass(frozen=True, eq=False)
class WordPieceTraining:
    steps: list[WordPieceStep]
    loaded: Loaded
    remaining: list[ScoredPair]  # the top pairs after the last step
    length: int  # the symbols in the corpus before any merge
    words: list[tuple[list[str], int]] = field(repr=False)  # their final symbols and their counts


def train_wordpiece(
    corpus: TrainingCorpus,
    merges: int = 10,
    split: str = "whitespace",
    special_tokens: Sequence[str] = (),
    progress: Progress | None = None,
    most_characters: int = MAX_VOCABULARY_CHARACTERS,
) -> WordPieceTraining:
    """Learn tokens from a text, word counts or lines. A tie goes to the pair that is met first."""
    check_merge_count(merges)
    scheme = Scheme(split, "characters", "", special_tokens)
    words = count_words(corpus, scheme)
    scores = PairScores([(_first_symbols(word), count) for word, count in words.items()])
    pairs = scores.pairs
    alphabet, length = sorted(scores.symbol_counts), pairs.length

    steps: list[WordPieceStep] = []
    characters = 0
    while (candidates := scores.best(CANDIDATES_KEPT)) and len(steps) < merges:
        left, right, count, _, _ = best = candidates[0]
        characters += len(left) + len(right)
        if characters > most_characters:
            break
        tied, frequent = scores.tied_with(left, right), scores.most_frequent()
        token = scores.merge(left, right)
        steps.append(
            WordPieceStep(
                left, right, count, best.score, token, candidates, tied, frequent, pairs.length
            )
        )
        if progress:
            progress(len(steps) / merges)

    reason = "the tokens grew too long" if candidates else "no pair was left"
    stopped = f"Training stopped after {len(steps):,} of {merges:,} merges: {reason}."
    notes = [stopped] if len(steps) < merges else []
    model = _model([*alphabet, *(step.token for step in steps)], words)
    loaded = assemble("trained-wordpiece", model, scheme, notes, _decoder(scheme))
    return WordPieceTraining(steps, loaded, candidates, length, list(pairs.words()))


def _first_symbols(word: str) -> list[str]:
    """`hug` starts as `h`, `##u`, `##g`."""
    return [word[0], *(PREFIX + character for character in word[1:])]


def _model(tokens: list[str], words: Counter[str]) -> Document:
    unknown = "[UNK]"
    while unknown in tokens:  # the corpus spells that name
        unknown += "_"
    return {
        "type": "WordPiece",
        "unk_token": unknown,
        "continuing_subword_prefix": PREFIX,
        "max_input_chars_per_word": max([_USUAL_LONGEST_WORD, *map(len, words)]),
        "vocab": {token: token_id for token_id, token in enumerate([unknown, *tokens])},
    }


def _decoder(scheme: Scheme) -> Document:
    if scheme.split == "whitespace":
        return {"type": "WordPiece", "prefix": PREFIX, "cleanup": False}
    # The words still have their spaces, so none is put between them.
    unmark = {"type": "Replace", "pattern": {"Regex": rf"\A{PREFIX}"}, "content": ""}
    return {"type": "Sequence", "decoders": [unmark, {"type": "Fuse"}]}
