"""The review from start to end: replay the merges, find the mistake, and say what was found."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from viz.analysis.corpus import MAX_BYTES
from viz.analysis.training.bpe.ties import TieRule, tie_rule
from viz.analysis.training.bpe.trainer import Training
from viz.analysis.training.corpus import TrainingCorpus, count_words, is_table, whole_text
from viz.analysis.training.document import build_tokenizer
from viz.analysis.training.pairs import Pair
from viz.analysis.training.review import wording
from viz.analysis.training.review.diagnosis import diagnose
from viz.analysis.training.review.example import Example, smallest_example
from viz.analysis.training.review.given import GivenMerges, setting_hint, spelled
from viz.analysis.training.review.replay import Replay, WrongMerge
from viz.analysis.training.review.variants import Cause, Variant
from viz.analysis.training.scheme import Scheme
from viz.progress import Progress, no_progress


class Explanation(NamedTuple):
    variant: Variant
    example: Example | None


@dataclass(frozen=True, eq=False)
class Review:
    scheme: Scheme
    run: Training  # the merges that are right, and then the one that was expected
    checked: int  # the merges in the list
    wrong: WrongMerge | None
    cause: Cause | None
    ties: list[TieRule]  # the rules that all the merges follow
    explanations: list[Explanation]
    verdict: str
    diagnosis: str

    @property
    def step(self) -> int | None:
        return self.wrong.step if self.wrong else None

    @property
    def message(self) -> str:
        """All of the review as text, a paragraph to a line."""
        lines = [self.verdict, self.diagnosis]
        if self.wrong:
            lines[1:1] = wording.pair_lines(self.wrong, self.scheme)
        for variant, example in self.explanations:
            tried = wording.example_sentence(example, self.scheme) if example else ""
            mistake = wording.mistake_sentence(variant, len(self.explanations) == 1)
            lines.append(f"{mistake} {variant.fix} {tried}".strip())
        return "\n".join(filter(None, lines))


class _Attempt(NamedTuple):
    corpus: TrainingCorpus
    replay: Replay
    wrong: WrongMerge | None


def check_merges(
    merges: GivenMerges,
    corpus: TrainingCorpus,
    split: str = "whitespace",
    symbols: str = "characters",
    end_of_word: str | None = None,
    progress: Progress = no_progress,
    *,
    special_tokens: Sequence[str] = (),
    ties: str | None = None,
) -> Review:
    """Replay merges on the corpus that they were learned from.

    With no `ties`, any of the most frequent pairs is right.
    """
    rule = None if ties is None else tie_rule(ties)
    scheme = Scheme(split, symbols, "" if end_of_word is None else end_of_word, special_tokens)
    pairs = spelled(merges, scheme)
    attempts: list[_Attempt] = []
    for reading in _readings(corpus, scheme):
        replay = Replay(count_words(reading, scheme), scheme, rule)
        attempts.append(_Attempt(reading, replay, replay.follow(pairs, progress)))
        if attempts[-1].wrong is None:
            return _approval(replay)
    return _rejection(pairs, max(attempts, key=lambda each: len(each.replay.steps)), progress)


def _readings(corpus: TrainingCorpus, scheme: Scheme) -> Iterator[TrainingCorpus]:
    """Course work reads a text file whole. Our trainer takes its lines, without their endings."""
    if isinstance(corpus, io.TextIOBase):
        text = corpus.read()
        yield from (text, text.split("\n"))
        return
    if isinstance(corpus, PathLike) and scheme.split != "whitespace":
        path = Path(corpus)
        if path.is_file() and not is_table(path.name) and path.stat().st_size <= MAX_BYTES:
            yield whole_text(path.read_bytes(), path.name)
    yield list(corpus) if isinstance(corpus, Iterator) else corpus  # each variant reads it again


def _approval(replay: Replay) -> Review:
    return Review(
        scheme=replay.scheme,
        run=_training(replay),
        checked=len(replay.steps),
        wrong=None,
        cause=None,
        ties=[each.rule for each in replay.following if each.rule],
        explanations=[],
        verdict=wording.all_right(len(replay.steps)),
        diagnosis=wording.ties_followed(replay),
    )


def _rejection(merges: list[Pair], attempt: _Attempt, progress: Progress) -> Review:
    corpus, replay, wrong = attempt
    assert wrong
    scheme, rule = replay.scheme, replay.rule
    found = diagnose(merges, corpus, replay, wrong, progress)
    causes = {variant.cause for variant in found.variants}
    if not causes and wrong.is_tie:
        causes = {"tie"}
    if wrong.expected:
        replay.merge((wrong.expected.left, wrong.expected.right))
    hint = setting_hint(merges, list(replay.words), scheme)
    return Review(
        scheme=scheme,
        run=_training(replay),
        checked=len(merges),
        wrong=wrong,
        cause=causes.pop() if len(causes) == 1 else "other",
        ties=[v.tie_break.rule for v in found.variants if v.tie_break and v.tie_break.rule],
        explanations=[Explanation(v, smallest_example(v, scheme, rule)) for v in found.variants],
        verdict=wording.first_wrong(wrong, rule),
        diagnosis=hint or wording.diagnosis(found, wrong, len(merges)),
    )


def _training(replay: Replay) -> Training:
    learned = {step.token: (step.left, step.right) for step in replay.steps}
    by_spelling = replay.rule == "lowest_ids"
    loaded = build_tokenizer(replay.words, learned, replay.scheme, (), by_spelling)
    words = list(replay.pairs.words())
    return Training(replay.steps, loaded, replay.top(), replay.length, words, ties=replay.rule)
