"""The Train page's options, and what they come to once the preset has filled the gaps."""

from dataclasses import dataclass, fields, replace
from typing import Any

from viz.analysis.training.bpe.ties import TIE_RULES
from viz.analysis.training.presets import DEFAULT, MODELS, PRESETS, Preset, Setup
from viz.analysis.training.setups import MAX_MERGES
from viz.framework import option

_OWN_CORPUS = Preset("", "", Setup(), PRESETS[DEFAULT].sentence)
_OWN_COUNTS = _OWN_CORPUS._replace(setup=Setup("counts"))
_FORMS = ("text", "counts")
_REVIEWED = (
    *("check", "preset", "typed", "file", "form", "columns", "only_group"),
    *("split", "symbols", "suffix", "special", "ties"),
)
_SETTINGS = [each.name for each in fields(Setup)]


@dataclass(frozen=True)
class Options:
    """None stands for the preset's value, or the usual one if a link has its own corpus."""

    preset: str | None = None
    corpus: str | None = None
    counts: str | None = None
    # What the visitor has put in the place of that corpus. A link gets it as `corpus` or `counts`.
    typed: str | None = option(None, linked=False)
    file: str | None = option(None, linked=False, names="corpus")
    file_name: str = option("", linked=False)
    form: str | None = option(None, choices=_FORMS, linked=False)  # None suits it to an upload
    typed_form: str | None = option(None, choices=_FORMS, linked=False)  # from before the upload
    # How an uploaded table is read.
    columns: tuple[str, ...] = option((), linked=False, resets_with=("file", "header"))
    group_column: str | None = option(None, linked=False, resets_with=("file", "header"))
    header: bool | None = option(None, linked=False, resets_with=("file",))
    only_group: str | None = option(
        None, linked=False, resets_with=("file", "header", "columns", "group_column")
    )

    model: str = option("bpe", choices=MODELS)
    base: str | None = option(None, param="from", names="tokenizer")  # empty to start from nothing
    merges: int | None = None
    size: int | None = None
    split: str | None = None
    symbols: str | None = None
    suffix: str | None = None
    special: tuple[str, ...] = ()
    ties: str | None = option(None, choices=TIE_RULES)

    text: str | None = None  # the test sentence
    view: str = option("steps", choices=("steps", "size", "tokens", "check"))
    keep: str | None = None  # a text that should stay as it is
    check: str = ""  # a student's merges
    # Only the browser acts on these.
    step: int = option(0, resets_with=("preset", "file", "model", "from"))
    review_step: int | None = option(None, resets_with=_REVIEWED)  # None for the wrong merge
    predict: bool = False
    present: bool = False
    code: bool = False
    escapes: bool = option(False, linked=False)


@dataclass(frozen=True)
class Plan:
    """What is to be trained."""

    preset: str | None  # whose corpus this is
    corpus: str  # empty for an upload
    setup: Setup
    base: str
    sentence: str
    is_capped: bool  # more merges, or a larger size, were asked for than the page gives


def plan_of(options: Options) -> Plan:
    name = options.preset if options.preset in PRESETS else DEFAULT
    start = PRESETS[name]
    sentence = start.sentence if options.text is None else options.text
    if options.counts is not None:
        start = _OWN_COUNTS._replace(corpus=options.counts)
    elif options.corpus is not None:
        start = _OWN_CORPUS._replace(corpus=options.corpus)
    corpus = start.corpus if options.typed is None else options.typed

    given: dict[str, Any] = {setting: getattr(options, setting) for setting in _SETTINGS}
    setup = replace(
        start.setup, **{key: value for key, value in given.items() if value is not None}
    )
    is_preset = not options.file and (corpus, setup.form) == (start.corpus, start.setup.form)
    asked = (setup.size or 0) if setup.model == "unigram" else setup.merges
    size = setup.size and min(setup.size, MAX_MERGES)
    base = start.base if options.base is None else options.base
    return Plan(
        preset=name if is_preset and start.label else None,
        corpus="" if options.file else corpus,
        setup=replace(setup, merges=min(setup.merges, MAX_MERGES), size=size),
        base=base if setup.model == "bpe" else "",
        sentence=sentence,
        is_capped=asked > MAX_MERGES,
    )


def as_linked(options: Options, plan: Plan) -> Options:
    """The same view with the preset or the corpus named, and only what differs from its start."""
    start = PRESETS[plan.preset] if plan.preset else _OWN_CORPUS
    own = None if plan.preset or options.file else plan.corpus
    differences: dict[str, Any] = {
        setting: _unless(getattr(plan.setup, setting), getattr(start.setup, setting))
        for setting in ("merges", "size", "split", "symbols", "suffix")
    }
    return replace(
        options,
        preset=plan.preset,
        corpus=own if plan.setup.form == "text" else None,
        counts=own if plan.setup.form == "counts" else None,
        base=_unless(plan.base, start.base) if plan.setup.model == "bpe" else None,
        text=_unless(plan.sentence, start.sentence),
        keep=options.keep if options.view == "size" else None,
        check=options.check if options.view == "check" else "",
        review_step=options.review_step if options.view == "check" else None,
        **differences,
    )


def _unless(value: Any, default: object) -> Any:
    return None if value == default else value
