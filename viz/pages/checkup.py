"""Check-up: what is wrong with a tokenizer, the proof, and a repaired copy."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict, cast

from viz.analysis.checkup import Diagnosis, examine, ordered
from viz.analysis.checkup.repairs import token_ids
from viz.analysis.checkup.repairs.repaired_copy import repair
from viz.core.errors import TokenizerError
from viz.framework import Context, Download, Pending, check_length, option
from viz.loading import Loaded
from viz.pages.explore.options import examples_for
from viz.pages.picker import Made, folder_download, made, tokenizer_file
from viz.progress import Progress
from viz.render.checkup import CopyView, FindingView, copy_view, finding_view
from viz.render.outcome import Outcome, Refusal, outcome

# Released links spell rules with hyphens, and one by another name.
_RELEASED_NAMES = {"misfit": "wrong_stages"}


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")
    text: str | None = None  # None for an example that suits the tokenizer
    # The rules of the findings to repair. None for all that have a repair.
    repair: tuple[str, ...] | None = option(None, resets_with=("tokenizer",))


class Trial(TypedDict):
    """The visitor's own text, with the tokenizer and with its repaired copy."""

    before: Outcome
    after: Outcome | None


class CheckupView(TypedDict):
    findings: list[FindingView]
    finished: bool
    chosen: list[str]
    copy: CopyView | Refusal | None
    trial: Trial | None


class _Report(NamedTuple):
    views: list[FindingView]
    repairable: list[Diagnosis]


class _Copy(NamedTuple):
    loaded: Loaded | None = None
    view: CopyView | Refusal | None = None


def _examine(loaded: Loaded, progress: Progress) -> _Report:
    """Each finding goes to the page as a partial result, as soon as it is known."""
    ids = token_ids(loaded.pipeline)
    views: dict[Diagnosis, FindingView] = {}
    done: float | None = 0.0

    def advance(share: float | None, partial: object = None) -> None:
        nonlocal done
        done = share
        progress(share)

    for diagnosis in examine(loaded, advance):
        views[diagnosis] = finding_view(loaded.pipeline, ids, diagnosis)
        progress(done, [views[each] for each in ordered(views)])
    found = ordered(views)
    return _Report([views[each] for each in found], [each for each in found if each.repair])


def _report(loaded: Loaded, context: Context) -> _Report:
    return context.run("Trying every token in the vocabulary", _examine, loaded)


def _make_copy(loaded: Loaded, chosen: tuple[Diagnosis, ...]) -> _Copy:
    try:
        repaired = repair(loaded, [each.repair for each in chosen if each.repair])
    except TokenizerError as error:
        return _Copy(view=Refusal(refusal=f"No copy was made: {error}."))
    return _Copy(repaired.loaded, copy_view(repaired, chosen))


def _chosen(options: Options, report: _Report) -> tuple[Diagnosis, ...]:
    if options.repair is None:
        return tuple(report.repairable)
    wanted = {_RELEASED_NAMES.get(rule, rule.replace("-", "_")) for rule in options.repair}
    return tuple(each for each in report.repairable if each.rule in wanted)


def _copy(loaded: Loaded, chosen: tuple[Diagnosis, ...], context: Context) -> _Copy:
    return context.run("Making the copy", _make_copy, loaded, chosen) if chosen else _Copy()


def _try_text(text: str, loaded: Loaded, repaired: Loaded | None) -> Trial:
    after = outcome(repaired.pipeline, text) if repaired else None
    return Trial(before=outcome(loaded.pipeline, text), after=after)


def _trial(text: str, loaded: Loaded, repaired: Loaded | None, context: Context) -> Trial | None:
    try:
        check_length(text)
        work = len(text) * (2 if repaired else 1)
        return context.run("Trying your text", _try_text, text, loaded, repaired, characters=work)
    except Pending:
        return None
    except TokenizerError as error:
        return Trial(before=Refusal(refusal=str(error)), after=None)


def view(options: Options, context: Context) -> CheckupView:
    loaded = context.tokenizer(options.tokenizer)
    key = context.key_of(loaded)
    text = next(iter(examples_for(key).values())) if options.text is None else options.text
    options = replace(options, tokenizer=key, text=text)
    context.show(options)
    try:
        report = _report(loaded, context)
    except Pending as pending:
        found = cast(list[FindingView], pending.partial or [])
        trial = _trial(text, loaded, None, context)
        return CheckupView(findings=found, finished=False, chosen=[], copy=None, trial=trial)
    chosen = _chosen(options, report)
    rules = [each.rule for each in chosen]
    context.show(
        replace(options, repair=None if len(chosen) == len(report.repairable) else (*rules,))
    )
    try:
        copy = _copy(loaded, chosen, context)
    except Pending:
        copy = _Copy()
    trial = _trial(text, loaded, copy.loaded, context)
    return CheckupView(
        findings=report.views, finished=True, chosen=rules, copy=copy.view, trial=trial
    )


def _repaired(options: Options, context: Context) -> Loaded:
    loaded = context.tokenizer(options.tokenizer)
    copy = _copy(loaded, _chosen(options, _report(loaded, context)), context)
    if copy.loaded is None:
        raise TokenizerError("There is no copy: tick a repair first.")
    return copy.loaded


def _file(options: Options, context: Context) -> Download:
    repaired = _repaired(options, context)
    stem = re.sub(r"[^\w.]+", "-", repaired.name.replace(".json", "")).strip("-.")
    return context.run("Writing the file", tokenizer_file, repaired)._replace(name=f"{stem}.json")


def _folder(options: Options, context: Context) -> Download:
    return context.run("Writing the folder", folder_download, _repaired(options, context))


def _made(options: Options, context: Context) -> Made:
    return context.run("Keeping the copy", made, _repaired(options, context))


ACTIONS = {"file": _file, "folder": _folder, "made": _made}
