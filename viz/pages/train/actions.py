"""What the Train page can save, hand to another page, or read."""

import base64
import json
from dataclasses import dataclass
from typing import TypeVar

from viz.analysis.training.presets import MODEL_NAMES
from viz.core.errors import TokenizerError
from viz.framework import Context, Download, download
from viz.loading.files import File, lines_of
from viz.loading.wrong_files import text_of
from viz.pages.picker import Made, made, tokenizer_file
from viz.pages.train import jobs
from viz.pages.train.options import Options
from viz.pages.train.work import Work
from viz.render.assets import offline_page
from viz.render.train.tokens import sentence_view
from viz.render.train.whole import StoredRun, notes_on, standalone_view

T = TypeVar("T")


@dataclass(frozen=True)
class MergesFile:
    name: str = ""
    base64: str = ""


def _unless_refused(result: T | str) -> T:
    if isinstance(result, str):
        raise TokenizerError(result)
    return result


def _trained(options: Options, context: Context) -> jobs.Trained:
    return _unless_refused(Work(options, context).trained())


def _adopt(options: Options, context: Context) -> Made:
    return context.run("Writing the files", made, _trained(options, context).history.loaded)


def _file(options: Options, context: Context) -> Download:
    loaded = _trained(options, context).history.loaded
    return context.run("Writing the file", tokenizer_file, loaded)


def _folder(options: Options, context: Context) -> Download:
    trained = _trained(options, context)
    arguments = (trained.history.loaded, trained.new_tokens_file)
    return context.run("Writing the folder", jobs.folder_with, *arguments)


def _html(options: Options, context: Context) -> Download:
    work = Work(options, context)
    step: int | None
    if options.view == "check":
        reviewed: jobs.Reviewed = _unless_refused(work.reviewed())
        title, step = "A review of BPE merges", options.review_step
        view = standalone_view(json.loads(reviewed.run.text), review=reviewed.review)
    else:
        trained: jobs.Trained = _unless_refused(work.trained())
        title, step = f"Training {MODEL_NAMES[work.setup.model]}", options.step
        view = standalone_view(
            json.loads(trained.run.text),
            notes=notes_on(trained.history),
            sentence=sentence_view(trained.history, work.plan.sentence),
            new_tokens=json.loads(trained.new_tokens.text) if trained.new_tokens else None,
        )
    data = StoredRun(title=title, view=view, step=step, predict=options.predict, code=options.code)
    page = offline_page("pages/train/standalone.js", title, data)
    return download("training.html", "text/html", page)


def _merges_text(options: Options, context: Context, file: MergesFile) -> str:
    """A file of merges as text for the box, or the loader's reason why it is not text."""
    try:
        given = File(file.name, base64.b64decode(file.base64))
    except ValueError:
        raise TokenizerError("The file did not arrive whole. Upload it again.") from None
    with given.named_in_errors():
        return "\n".join(lines_of(text_of(given)))


ACTIONS = {
    "adopt": _adopt,
    "file": _file,
    "folder": _folder,
    "html": _html,
    "merges_text": _merges_text,
}
