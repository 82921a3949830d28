"""Tokens against vocabulary size on lines that a run has not seen, to choose a size by."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING

from viz.analysis.corpus import CorpusSource, open_corpus, with_progress
from viz.analysis.merge_curve import savings
from viz.analysis.summary import embedding_rows
from viz.analysis.training.bpe.extension import Extension
from viz.analysis.training.bpe.trainer import Training
from viz.core.errors import quote

if TYPE_CHECKING:
    from pandas import DataFrame

HELD_OUT_EVERY = 10
# The pre-tokenizer is the cap once a word takes this few tokens, on average.
_NEAR_THE_FLOOR = 1.25


@dataclass(frozen=True)
class SizeCurve:
    group: str
    # Vocabulary size, merges learned, and tokens: at the start, at each fall, and at the end.
    points: list[tuple[int, int, int]]
    floor: int  # the tokens if each word that the pre-tokenizer makes were one token
    lost: int  # the symbols that are dropped or unknown at any size

    @property
    def note(self) -> str | None:
        """A sentence for a text that a larger vocabulary can do little for."""
        tokens = self.points[-1][2]
        if not self.floor or tokens > _NEAR_THE_FLOOR * self.floor:
            return None
        return (
            f"The pre-tokenizer caps the gain on {quote(self.group)}: it cuts the text into "
            f"{self.floor:,} pieces that no merge can join, and the text is at {tokens:,} tokens."
        )

    def sample(self, parts: int) -> list[tuple[int, int, int]]:
        """The curve's start, and its value at the end of each of so many equal parts."""
        last_size, last, _ = self.points[-1]
        rows = [self.points[0]]
        for merges in sorted({last * part // parts for part in range(1, parts + 1)} - {0}):
            _, _, tokens = self.points[bisect(self.points, merges, key=itemgetter(1)) - 1]
            rows.append((last_size - last + merges, merges, tokens))
        return rows


def hold_out(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines to train on, and every tenth line to measure on. A short text gives its last."""
    every = min(HELD_OUT_EVERY, max(len(lines), 2))
    kept = [line for number, line in enumerate(lines, 1) if number % every]
    return kept, list(lines[every - 1 :: every])


def size_curves(run: Training, corpus: CorpusSource) -> list[SizeCurve]:
    """A curve for each group. Inserted tokens, truncation and padding are left out."""
    pipeline = run.loaded.pipeline
    words: dict[str, Counter[str]] = {}
    added: Counter[str] = Counter()
    for group, _, text in with_progress(open_corpus(corpus), "Measuring"):
        found, added_tokens = pipeline.words_and_added(text)
        words.setdefault(group, Counter()).update(found)
        added[group] += added_tokens
    return [_curve(run, group, counts, added[group]) for group, counts in words.items()]


def curve_table(run: Training, corpus: CorpusSource) -> "DataFrame":
    """The same as a table, with a row for each point."""
    from pandas import DataFrame

    curves = size_curves(run, corpus)
    rows = [(curve.group, *point, curve.floor) for curve in curves for point in curve.points]
    return DataFrame(rows, columns=["group", "size", "merges", "tokens", "floor"])


def _curve(run: Training, group: str, words: Counter[str], added: int) -> SizeCurve:
    model = run.loaded.pipeline.model
    first_rank = model.merge_count - len(run.steps)
    first_size = embedding_rows(run.loaded.pipeline) - len(run.steps)
    new_tokens = {step.token for step in run.steps}
    results = {word: model.encode(word) for word in words}
    final = added + sum(len(results[word].ids) * count for word, count in words.items())
    lost = sum(len(results[word].lost) * count for word, count in words.items())

    # An old token that is taken whole stays one token at every size.
    merged = {w: n for w, n in words.items() if results[w].log or w in new_tokens}
    saved = {needed - first_rank: n for needed, n in savings(model, merged).items()}
    falls = sorted(merges for merges in saved if merges > 0)
    tokens = final + sum(saved[merges] for merges in falls)
    points = [*_before_characters(run, words, tokens), (first_size, 0, tokens)]
    for merges in falls:
        tokens -= saved[merges]
        points.append((first_size + merges, merges, tokens))
    if points[-1][1] < len(run.steps):
        points.append((first_size + len(run.steps), len(run.steps), tokens))
    return SizeCurve(group, points, added + words.total(), lost)


def _before_characters(
    run: Training, words: Counter[str], tokens: int
) -> Iterable[tuple[int, int, int]]:
    """The base itself, where the extension starts by giving characters a token each."""
    if isinstance(run, Extension) and run.characters:
        extra = {character: len(character.encode()) - 1 for character in run.characters}
        bytes_saved = sum(extra.get(c, 0) * count for word, count in words.items() for c in word)
        yield run.old_rows, 0, tokens + bytes_saved
