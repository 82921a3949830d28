"""All the view data of a run or a review, for `standalone.js`. It needs no page and no server."""

from collections.abc import Sequence
from typing import TypedDict

from viz.analysis.training.bpe.extension import Extension
from viz.analysis.training.document import SPACES_DISCARDED
from viz.analysis.training.history import AnyTraining, History
from viz.analysis.training.review import Review
from viz.analysis.training.unigram.trainer import UnigramTraining
from viz.render.listings import Listings, listings
from viz.render.train.merges import MergeRun, merge_view
from viz.render.train.results import NewTokens, new_tokens_view
from viz.render.train.review import Verdict, verdict_view
from viz.render.train.tokens import Sentence, sentence_view
from viz.render.train.unigram import UnigramRun, unigram_view

AnyRun = MergeRun | UnigramRun


class RunView(TypedDict):
    run: AnyRun
    notes: list[str]
    sentence: Sentence | None
    review: Verdict | None
    newTokens: NewTokens | None
    listings: Listings | None  # for Show the code


class StoredRun(TypedDict):
    title: str | None
    view: RunView
    step: int | None  # with none, a review opens at its wrong merge
    predict: bool
    code: bool


def run_view(run: AnyTraining, sentence: str | None = None) -> RunView:
    """`sentence` is a text to cut with the tokenizer of each step."""
    history = History(run)
    return standalone_view(
        steps_view(run, history),
        notes=notes_on(history),
        sentence=None if sentence is None else sentence_view(history, sentence),
        new_tokens=new_tokens_view(run, history) if isinstance(run, Extension) else None,
    )


def review_view(review: Review) -> RunView:
    history = History(review.run)
    return standalone_view(merge_view(review.run, history), review=verdict_view(review, history))


def standalone_view(
    run: AnyRun,
    *,
    notes: Sequence[str] = (),
    sentence: Sentence | None = None,
    review: Verdict | None = None,
    new_tokens: NewTokens | None = None,
) -> RunView:
    return RunView(
        run=run,
        notes=list(notes),
        sentence=sentence,
        review=review,
        newTokens=new_tokens,
        listings=listings() if run["model"] == "bpe" else None,
    )


def steps_view(run: AnyTraining, history: History) -> AnyRun:
    if isinstance(run, UnigramTraining):
        return unigram_view(run, history)
    return merge_view(run, history)


def notes_on(history: History) -> list[str]:
    """Those about the training. The one about decoding stays with the finished tokenizer."""
    return [note for note in history.loaded.notes if not note.startswith(SPACES_DISCARDED)]
