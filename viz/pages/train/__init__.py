"""Train: learn a tokenizer from a corpus, or extend one, a step at a time."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TypedDict, TypeVar

from viz.analysis.training.presets import PRESETS
from viz.analysis.training.setups import COMMAND, MAX_BYTES, MAX_MERGES
from viz.core.errors import TokenizerError, quote
from viz.framework import Context, Download, Json, Pending, check_length, download
from viz.pages.picker import Made, made, tokenizer_file
from viz.pages.train import jobs
from viz.pages.train.options import Options, Plan, as_linked, plan_of
from viz.render.assets import offline_page
from viz.render.train.merges import MergeRun
from viz.render.train.results import NewTokens, Sizes
from viz.render.train.tokens import Sentence, sentence_view
from viz.render.train.unigram import UnigramRun

__all__ = ["ACTIONS", "Options", "view"]

T = TypeVar("T")

MAX_SENTENCE = 1_000
_LONGEST_QUICK_CORPUS = 600  # trains in less time than it takes to reach a worker
_QUICK_RUN_BYTES = 2**20
# Model-written.
_ENGLISH = (
    "The baker opened her shop before the first train came in.\n"
    "She sold bread to the teacher, and they talked about the weather.\n"
    "Nobody in the town could remember a colder morning."
)


class Settings(TypedDict):
    """What the controls show."""

    preset: str | None
    corpus: str | None  # None for what the browser has itself: a typed corpus or an upload
    fileName: str | None
    form: str
    model: str
    base: str
    merges: int
    size: int | None
    split: str
    symbols: str
    suffix: str
    special: tuple[str, ...]
    sentence: str
    keep: str
    view: str


class Limits(TypedDict):
    merges: int
    bytes: int
    command: str


class TrainView(TypedDict, total=False):
    presets: list[tuple[str, str, bool]]  # name, label, and whether it extends a tokenizer
    limits: Limits
    settings: Settings
    warnings: list[str]
    error: str
    run: Json[MergeRun | UnigramRun]  # left out while it is being trained
    notes: tuple[str, ...]
    sentence: Sentence | str  # or why it cannot be shown
    sizes: Sizes
    newTokens: Json[NewTokens]


def view(options: Options, context: Context) -> TrainView:
    plan = plan_of(options)
    if options.view == "tokens" and not plan.base:
        options = replace(options, view="steps")
    blocked = "A link cannot hold an uploaded corpus." if options.file else None
    context.show(as_linked(options, plan), blocked)
    result: TrainView = {
        "presets": [(name, each.label, bool(each.base)) for name, each in PRESETS.items()],
        "limits": Limits(merges=MAX_MERGES, bytes=MAX_BYTES, command=COMMAND),
        "settings": _settings(options, plan),
        "warnings": _warnings(options, plan),
    }
    # The controls stay in use whatever becomes of the training.
    try:
        _add_run(result, options, plan, context)
    except Pending:
        pass
    except TokenizerError as error:
        context.problems.append(error)
    return result


def _settings(options: Options, plan: Plan) -> Settings:
    setup = plan.setup
    usual_keep = _ENGLISH if plan.base else ""
    return Settings(
        preset=plan.preset,
        corpus=plan.corpus if options.typed is None and not options.file else None,
        fileName=options.file_name if options.file else None,
        form=setup.form,
        model=setup.model,
        base=plan.base,
        merges=setup.merges,
        size=setup.size,
        split=setup.split,
        symbols=setup.symbols,
        suffix=setup.suffix,
        special=setup.special,
        sentence=plan.sentence,
        keep=usual_keep if options.keep is None else options.keep,
        view=options.view,
    )


def _warnings(options: Options, plan: Plan) -> list[str]:
    warnings = []
    if options.preset and options.preset not in PRESETS:
        warnings.append(f"The link names a preset, {quote(options.preset)}, that does not exist.")
    if plan.is_capped:
        warnings.append(f"This page stops at {MAX_MERGES:,}. For more, run: {COMMAND}")
    return warnings


def _add_run(result: TrainView, options: Options, plan: Plan, context: Context) -> None:
    trained = _work("Training", jobs.trained, options, plan, context)
    if isinstance(trained, str):
        result["error"] = trained
        return
    result["run"] = trained.run
    result["notes"] = trained.history.loaded.notes
    result["sentence"] = _sentence(trained, plan.sentence)
    if plan.setup.size is None and plan.setup.model == "unigram":
        result["settings"]["size"] = trained.size
    if options.view == "tokens" and trained.new_tokens:
        result["newTokens"] = trained.new_tokens
    if options.view == "size":
        texts = (plan.sentence[:MAX_SENTENCE], result["settings"]["keep"])
        check_length(*texts)
        result["sizes"] = _work("Measuring", jobs.sizes, options, plan, context, *texts)


def _work(
    label: str,
    function: Callable[..., T],
    options: Options,
    plan: Plan,
    context: Context,
    *texts: str,
) -> T:
    """A toy corpus is trained on at once, so that the page keeps up with typing."""
    base = context.tokenizer(plan.base) if plan.base else None
    content = context.upload(options.file) if options.file else plan.corpus
    arguments = (plan.setup, content, options.file_name, base, *texts)
    is_small = sum(map(len, (plan.corpus, *texts))) <= _LONGEST_QUICK_CORPUS
    if is_small and not options.file and not base:
        return context.cached(function, *arguments, size=_QUICK_RUN_BYTES)
    return context.job(label, function, *arguments)


def _sentence(trained: jobs.Trained, text: str) -> Sentence | str:
    elsewhere = "Open the tokenizer in Explore for this text."
    if len(text) > MAX_SENTENCE:
        return f"A test sentence can have up to {MAX_SENTENCE:,} characters. {elsewhere}"
    try:
        return sentence_view(trained.history, text)
    except TokenizerError as error:
        return f"{error} {elsewhere}"


def _finished(options: Options, context: Context) -> jobs.Trained:
    trained = _work("Training", jobs.trained, options, plan_of(options), context)
    if isinstance(trained, str):
        raise TokenizerError(trained)
    return trained


def _adopt(options: Options, context: Context) -> Made:
    return context.job("Writing the files", made, _finished(options, context).history.loaded)


def _file(options: Options, context: Context) -> Download:
    loaded = _finished(options, context).history.loaded
    return context.job("Writing the file", tokenizer_file, loaded)


def _folder(options: Options, context: Context) -> Download:
    trained = _finished(options, context)
    arguments = (trained.history.loaded, trained.new_tokens_file)
    return context.job("Writing the folder", jobs.folder_with, *arguments)


def _html(options: Options, context: Context) -> Download:
    trained, text = _finished(options, context), plan_of(options).sentence
    data = {
        "run": json.loads(trained.run.text),
        "notes": trained.history.loaded.notes,
        "sentence": _sentence(trained, text),
        "place": {"step": options.step, "predict": options.predict},
    }
    page = offline_page("pages/train/offline.js", "Training a tokenizer", data)
    return download("training.html", "text/html", page)


ACTIONS = {"adopt": _adopt, "file": _file, "folder": _folder, "html": _html}
