"""Train: learn a tokenizer a step at a time, extend one, or check a student's merges."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from viz.analysis.training.presets import COURSES, PRESETS, Setup
from viz.analysis.training.setups import (
    CHECK_COMMAND,
    COMMAND,
    MAX_BYTES,
    MAX_MERGES,
    MAX_MERGES_CHARACTERS,
)
from viz.core.errors import TokenizerError, quote
from viz.framework import Context, Json, Pending, check_length
from viz.pages.train.actions import ACTIONS
from viz.pages.train.options import Options, Plan, as_linked, plan_of
from viz.pages.train.work import Work
from viz.render.corpus_reading import CorpusReading
from viz.render.train.results import NewTokens, Sizes
from viz.render.train.review import Verdict
from viz.render.train.tokens import LONGEST_SENTENCE, Sentence, sentence_view
from viz.render.train.whole import AnyRun, notes_on

__all__ = ["ACTIONS", "Options", "view"]

# Model-written.
_ENGLISH = (
    "The baker opened her shop before the first train came in.\n"
    "She sold bread to the teacher, and they talked about the weather.\n"
    "Nobody in the town could remember a colder morning."
)


class Rules(TypedDict):
    """How BPE is set, in the options' own names."""

    split: str
    symbols: str
    suffix: str
    special: tuple[str, ...]
    ties: str | None


class Settings(Rules):
    """What the controls show."""

    preset: str | None
    corpus: str | None  # None for what the browser has itself: a typed corpus or an upload
    fileName: str | None
    form: str | None  # None until an upload has been read
    model: str
    base: str
    merges: int
    size: int | None
    sentence: str
    keep: str
    view: str


class ListedPreset(TypedDict):
    name: str
    label: str
    extends: bool  # it starts from a tokenizer


class Course(TypedDict):
    label: str
    rules: Rules


class Limits(TypedDict):
    merges: int
    corpusBytes: int
    mergesBytes: int
    command: str  # for more


class TrainView(TypedDict):
    presets: list[ListedPreset]
    courses: list[Course]
    limits: Limits
    settings: Settings
    warnings: list[str]
    error: NotRequired[str]
    reading: NotRequired[CorpusReading]
    run: NotRequired[Json[AnyRun]]  # left out while it is being trained
    notes: NotRequired[list[str]]
    sentence: NotRequired[Sentence]
    review: NotRequired[Verdict]
    sizes: NotRequired[Sizes]
    newTokens: NotRequired[Json[NewTokens]]


def view(options: Options, context: Context) -> TrainView:
    plan = plan_of(options)
    if options.view == "tokens" and not plan.base:
        options = replace(options, view="steps")
    is_check = options.view == "check"
    blocked = "A link cannot hold an uploaded corpus." if options.file else None
    context.show(as_linked(options, plan), blocked)
    result = TrainView(
        presets=[
            ListedPreset(name=name, label=each.label, extends=bool(each.base))
            for name, each in PRESETS.items()
        ],
        courses=[Course(label=label, rules=_rules(setup)) for label, setup in COURSES.items()],
        limits=Limits(
            merges=MAX_MERGES,
            corpusBytes=MAX_BYTES,
            mergesBytes=MAX_MERGES_CHARACTERS,
            command=CHECK_COMMAND if is_check else COMMAND,
        ),
        settings=_settings(options, plan),
        warnings=_warnings(options, plan),
    )
    # The controls stay in use whatever becomes of the training.
    try:
        work = Work(options, context)
        result["settings"]["form"] = work.setup.form
        if work.reading:
            result["reading"] = work.reading
        if not is_check:
            _add_run(result, options, work)
        elif options.check.strip():
            _add_review(result, work)
    except Pending:
        pass
    except TokenizerError as error:
        context.problems.append(error)
    return result


def _rules(setup: Setup) -> Rules:
    return Rules(
        split=setup.split,
        symbols=setup.symbols,
        suffix=setup.suffix,
        special=setup.special,
        ties=setup.ties,
    )


def _settings(options: Options, plan: Plan) -> Settings:
    """A review is always of BPE, learned from nothing."""
    setup, is_check = plan.setup, options.view == "check"
    usual_keep = _ENGLISH if plan.base else ""
    return Settings(
        **_rules(setup),
        preset=plan.preset,
        corpus=plan.corpus if options.typed is None and not options.file else None,
        fileName=options.file_name if options.file else None,
        form=options.form if options.file else setup.form,
        model="bpe" if is_check else setup.model,
        base="" if is_check else plan.base,
        merges=setup.merges,
        size=setup.size,
        sentence=plan.sentence,
        keep=usual_keep if options.keep is None else options.keep,
        view=options.view,
    )


def _warnings(options: Options, plan: Plan) -> list[str]:
    warnings = []
    if options.preset and options.preset not in PRESETS:
        warnings.append(f"The link names a preset, {quote(options.preset)}, that does not exist.")
    if plan.is_capped and options.view != "check":
        warnings.append(f"This page stops at {MAX_MERGES:,}. For more, run: {COMMAND}")
    return warnings


def _add_run(result: TrainView, options: Options, work: Work) -> None:
    trained = work.trained()
    if isinstance(trained, str):
        result["error"] = trained
        return
    result["run"] = trained.run
    result["notes"] = notes_on(trained.history)
    result["sentence"] = sentence_view(trained.history, work.plan.sentence)
    if work.setup.size is None and work.setup.model == "unigram":
        result["settings"]["size"] = trained.size
    if options.view == "tokens" and trained.new_tokens:
        result["newTokens"] = trained.new_tokens
    if options.view == "size":
        texts = (work.plan.sentence[:LONGEST_SENTENCE], result["settings"]["keep"])
        check_length(*texts)
        result["sizes"] = work.sizes(*texts)


def _add_review(result: TrainView, work: Work) -> None:
    reviewed = work.reviewed()
    if isinstance(reviewed, str):
        result["error"] = reviewed
    else:
        result["run"], result["review"] = reviewed
