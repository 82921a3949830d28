"""Before and after: how two tokenizers differ and why, on a corpus or on texts chosen for them."""

from dataclasses import replace
from itertools import islice
from typing import Literal, TypedDict

from viz.analysis.compare.before_after import Diff, Example, find_diff
from viz.analysis.compare.diff_report import group_rows
from viz.analysis.compare.vocabularies import are_versions
from viz.core.pipeline import Pipeline
from viz.framework import Context, Download, download
from viz.pages.compare.compared import (
    Compared,
    PairView,
    Shared,
    chosen_pair,
    drawn_anyway,
    load_compared,
    pipelines_of,
)
from viz.pages.compare.extending import Extending, extending, helped_groups
from viz.pages.compare.options import Options, only
from viz.pages.compare.source import (
    ChosenCorpus,
    ReadSource,
    SourceView,
    choose_corpus,
    open_source,
    ready_corpus,
)
from viz.progress import Progress
from viz.render.compare.before_after import (
    MOST_CAUSES,
    DiffView,
    OutcomesView,
    cause_rows,
    diff_view,
    outcomes_view,
    unused_rows,
)
from viz.render.compare.text import TextComparison, TextView
from viz.render.spreadsheet import to_csv


class ExampleView(TypedDict):
    cause: int  # from 0
    index: int
    count: int
    group: str
    number: int
    # One of these, whichever can show the cause.
    cuts: TextView | None
    outcomes: OutcomesView | None


class DiffPage(Shared):
    kind: Literal["diff"]
    source: SourceView
    pair: PairView
    related: bool
    diff: DiffView | None
    example: ExampleView | None


def _diff(
    source: ReadSource, old: Pipeline, new: Pipeline, progress: Progress
) -> tuple[Diff, DiffView]:
    found = find_diff(old, new, None if source is None else open_source(source), progress)
    return found, diff_view(found, old, new)


def _run(
    corpus: ChosenCorpus, old: Pipeline, new: Pipeline, context: Context
) -> tuple[Diff, DiffView]:
    return context.run("Finding what changed", _diff, corpus.source, old, new)


def view(options: Options, compared: Compared, context: Context) -> DiffPage:
    shared = compared.shared()
    corpus = choose_corpus(options, context, shared)
    pair = chosen_pair(options, compared, context)
    old, new = pipelines_of(pair, compared)
    page = DiffPage(
        kind="diff",
        source=corpus.view,
        pair=pair,
        related=are_versions(old, new),
        diff=None,
        example=None,
        **shared,
    )
    if corpus.ready:
        with drawn_anyway(page, context):
            found, page["diff"] = _run(corpus, old, new, context)
            page["example"] = _example(found, options, old, new, context)
    shown = only(options, before=compared.keys[pair["before"]], after=compared.keys[pair["after"]])
    if example := page["example"]:
        shown = replace(
            shown,
            cause=example["cause"] + 1,
            example=example["index"] + 1,
            show=options.show,
            step=options.step,
            predict=options.predict,
            present=options.present,
        )
    context.show(shown, corpus.blocked)
    return page


def _example(
    found: Diff, options: Options, old: Pipeline, new: Pipeline, context: Context
) -> ExampleView | None:
    causes = list(islice(found.causes.items(), MOST_CAUSES))
    if not causes:
        return None
    chosen = min(options.cause, len(causes)) - 1
    cause, count = causes[chosen]
    index = min(options.example, len(count.examples)) - 1
    example = count.examples[index]
    cuts, outcomes = context.run(
        "Comparing", _draw, old, new, example, cause.changes_cuts, characters=2 * len(example.text)
    )
    return ExampleView(
        cause=chosen,
        index=index,
        count=len(count.examples),
        group=example.group,
        number=example.number,
        cuts=cuts,
        outcomes=outcomes,
    )


def _draw(
    old: Pipeline, new: Pipeline, example: Example, in_cuts: bool
) -> tuple[TextView | None, OutcomesView | None]:
    if not in_cuts:
        return None, outcomes_view(old, new, example.text)
    start, end = example.span
    changed = example.text[start:end]
    at = start + len(changed) - len(changed.lstrip()) if changed.strip() else start
    comparison = TextComparison({"Before": old, "After": new}, example.text)
    return comparison.view() | {"firstWord": comparison.word(at)}, None


def _found(options: Options, context: Context) -> Diff:
    compared = load_compared(options, context)
    old, new = pipelines_of(chosen_pair(options, compared, context), compared)
    return _run(ready_corpus(options, context), old, new, context)[0]


def to_extend(options: Options, context: Context) -> Extending:
    groups = helped_groups(_found(options, context))
    return ready_corpus(options, context).run(context, "Reading the corpus", extending, groups)


def save_groups(options: Options, context: Context) -> Download:
    return download("changes.csv", "text/csv", to_csv(group_rows(_found(options, context))))


def save_causes(options: Options, context: Context) -> Download:
    return download("causes.csv", "text/csv", to_csv(cause_rows(_found(options, context))))


def save_unused(options: Options, context: Context) -> Download:
    return download("unused-tokens.csv", "text/csv", to_csv(unused_rows(_found(options, context))))
