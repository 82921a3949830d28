"""Tokens against vocabulary size for any of the three models."""

from collections import Counter
from collections.abc import Mapping, Sequence

from viz.analysis.training.bpe.trainer import Training
from viz.analysis.training.history import AnyTraining, History
from viz.analysis.training.size_curve import SizeCurve, size_curves

_MOST_POINTS = 25


def curves_of(run: AnyTraining, texts: Mapping[str, Sequence[str]]) -> list[SizeCurve]:
    """A curve for each group of lines.

    BPE's follows from one encoding. The other models encode the lines again at some of their steps.
    """
    if isinstance(run, Training):
        return size_curves(run, texts)
    history, pipeline = History(run), run.loaded.pipeline
    steps = {round(history.steps * point / _MOST_POINTS) for point in range(_MOST_POINTS + 1)}
    curves = []
    for group, lines in texts.items():
        found = [pipeline.words_and_added(line) for line in lines]
        words = Counter(word for line_words, _ in found for word in line_words)
        added = sum(count for _, count in found)
        points = []
        for step in steps:
            model = history.model_at(step)
            tokens = sum(len(model.encode(word).ids) * count for word, count in words.items())
            points.append((model.size + len(pipeline.added_tokens), step, added + tokens))
        lost = sum(len(pipeline.model.encode(word).lost) * count for word, count in words.items())
        curves.append(SizeCurve(group, sorted(points), added + words.total(), lost))
    return curves
