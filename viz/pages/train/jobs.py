"""The Train page's slow work. Each function can run in a worker process."""

from dataclasses import dataclass
from typing import NamedTuple

from viz.analysis.corpus import Columns
from viz.analysis.training.bpe.extension import NEW_TOKENS_FILE, Extension
from viz.analysis.training.held_out import curves_of
from viz.analysis.training.history import History
from viz.analysis.training.presets import Setup
from viz.analysis.training.setups import (
    Source,
    has_groups,
    likely_form,
    lines_of,
    read_source,
    review_setup,
    train_setup,
)
from viz.analysis.training.size_curve import hold_out
from viz.analysis.training.unigram.trainer import UnigramTraining
from viz.analysis.training.word_counts import NotWordCounts
from viz.core.errors import TokenizerError
from viz.framework import Download, Json, download
from viz.loading import Loaded
from viz.progress import Progress, no_progress
from viz.render.corpus_reading import CorpusReading, describe_corpus
from viz.render.train.merges import merge_view
from viz.render.train.results import NewTokens, Sizes, new_tokens_view, sizes_view
from viz.render.train.review import Verdict, verdict_view
from viz.render.train.whole import AnyRun, steps_view
from viz.saving.folder import folder_zip

# The fields of a `Source`. As a plain tuple, a job's argument can hold an upload.
SourceFields = tuple[str | bytes, str, Columns]


class ReadUpload(NamedTuple):
    form: str
    reading: CorpusReading | None  # for a table, or several files


@dataclass(frozen=True)
class Trained:
    run: Json[AnyRun]
    history: History
    size: int
    new_tokens: Json[NewTokens] | None = None
    new_tokens_file: str = ""


class Reviewed(NamedTuple):
    run: Json[AnyRun]
    review: Verdict


def read_upload(
    content: bytes,
    file_name: str,
    columns: Columns,
    form: str | None,
    progress: Progress = no_progress,
) -> ReadUpload:
    form = form or likely_form(content, file_name)
    if form == "counts" or not has_groups(content, file_name):
        return ReadUpload(form, None)
    return ReadUpload(form, describe_corpus(content, file_name, columns, progress))


def trained(
    setup: Setup, source: SourceFields, base: Loaded | None, progress: Progress = no_progress
) -> Trained | str:
    """The run, or why there is none."""
    try:
        run = train_setup(setup, read_source(Source(*source), setup.form), base, progress)
    except TokenizerError as error:
        return _refusal("Cannot train", error)
    history = History(run)
    view = Json(steps_view(run, history))
    size = run.final.size if isinstance(run, UnigramTraining) else history.model.size
    if isinstance(run, Extension):
        new_tokens = Json(new_tokens_view(run, history))
        return Trained(view, history, size, new_tokens, run.new_tokens_json())
    return Trained(view, history, size)


def reviewed(
    setup: Setup, source: SourceFields, merges: str, progress: Progress = no_progress
) -> Reviewed | str:
    """The review, or why there is none."""
    try:
        review = review_setup(setup, read_source(Source(*source), setup.form), merges, progress)
    except TokenizerError as error:
        return _refusal("Cannot check", error)
    history = History(review.run)
    return Reviewed(Json(merge_view(review.run, history)), verdict_view(review, history))


def _refusal(lead: str, error: TokenizerError) -> str:
    hint = ". For running text, choose Text." if isinstance(error, NotWordCounts) else ""
    return f"{lead}: {error}{hint}"


def sizes(
    setup: Setup,
    source: SourceFields,
    base: Loaded | None,
    sentence: str,
    keep: str,
    progress: Progress = no_progress,
) -> Sizes:
    """Train again with some lines held out, and measure on those.

    Word counts, or a single line, have none to spare: the test sentence is measured instead.
    """
    corpus = read_source(Source(*source), setup.form)
    lines = lines_of(corpus) if isinstance(corpus, str) else corpus
    texts = {"The test sentence": [sentence]}
    if isinstance(lines, list) and len(lines) > 1:
        corpus, held_out = hold_out(lines)
        texts = {"Held-out lines": held_out}
    if keep.strip():
        texts["The other text"] = lines_of(keep)
    return sizes_view(curves_of(train_setup(setup, corpus, base, progress), texts))


def folder_with(loaded: Loaded, new_tokens_file: str) -> Download:
    extra = {NEW_TOKENS_FILE: new_tokens_file} if new_tokens_file else {}
    return download("tokenizer.zip", "application/zip", folder_zip(loaded, extra))
