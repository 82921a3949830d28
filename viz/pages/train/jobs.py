"""The Train page's slow work. Each function can run in a worker process."""

from dataclasses import dataclass

from viz.analysis.training.bpe.extension import NEW_TOKENS_FILE, Extension
from viz.analysis.training.held_out import curves_of
from viz.analysis.training.history import History
from viz.analysis.training.presets import Setup
from viz.analysis.training.setups import Source, lines_of, read_source, train_setup
from viz.analysis.training.size_curve import hold_out
from viz.analysis.training.unigram.trainer import UnigramTraining
from viz.analysis.training.word_counts import NotWordCounts
from viz.core.errors import TokenizerError
from viz.framework import Download, Json, download
from viz.loading import Loaded
from viz.progress import Progress, no_progress
from viz.render.train.merges import MergeRun, merge_view
from viz.render.train.results import NewTokens, Sizes, new_tokens_view, sizes_view
from viz.render.train.unigram import UnigramRun, unigram_view
from viz.saving.folder import folder_zip


@dataclass(frozen=True)
class Trained:
    run: Json[MergeRun | UnigramRun]
    history: History
    size: int
    new_tokens: Json[NewTokens] | None = None
    new_tokens_file: str = ""


def trained(
    setup: Setup,
    content: str | bytes,
    file_name: str,
    base: Loaded | None,
    progress: Progress = no_progress,
) -> Trained | str:
    """The run, or why there is none."""
    try:
        run = train_setup(
            setup, read_source(Source(content, file_name), setup.form), base, progress
        )
    except TokenizerError as error:
        hint = ". For running text, choose Text." if isinstance(error, NotWordCounts) else ""
        return f"Cannot train: {error}{hint}"
    history = History(run)
    if isinstance(run, UnigramTraining):
        return Trained(Json(unigram_view(run, history)), history, run.final.size)
    view, size = Json(merge_view(run, history)), history.model.size
    if isinstance(run, Extension):
        new_tokens = Json(new_tokens_view(run, history))
        return Trained(view, history, size, new_tokens, run.new_tokens_json())
    return Trained(view, history, size)


def sizes(
    setup: Setup,
    content: str | bytes,
    file_name: str,
    base: Loaded | None,
    sentence: str,
    keep: str,
    progress: Progress = no_progress,
) -> Sizes:
    """Train again with some lines held out, and measure on those.

    Word counts, or a single line, have none to spare: the test sentence is measured instead.
    """
    corpus = read_source(Source(content, file_name), setup.form)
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
