"""Before and after: what an edit to a tokenizer changed on a corpus, and why."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypedDict

from viz.analysis.compare.before_after import Diff, find_diff
from viz.analysis.compare.diff_report import group_rows
from viz.analysis.compare.vocabularies import are_versions
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import Context, Download, Pending, download
from viz.pages.compare.extending import Extending, extending, helped_groups
from viz.pages.compare.options import Options, Tokenizers, chosen_pair, only
from viz.pages.compare.source import (
    ChosenCorpus,
    ReadSource,
    SourceView,
    choose_corpus,
    open_source,
    ready_corpus,
)
from viz.progress import Progress, no_progress
from viz.render.compare.before_after import (
    MOST_CAUSES,
    DiffView,
    cause_rows,
    diff_view,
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
    text: TextView


class DiffPage(TypedDict):
    source: SourceView
    names: list[str]
    pair: tuple[str, str]
    related: bool
    error: str | None
    result: DiffView | None
    example: ExampleView | None


def _diff(
    source: ReadSource, old: Pipeline, new: Pipeline, progress: Progress | None = None
) -> Diff:
    return find_diff(old, new, open_source(source), progress or no_progress)


def _run(corpus: ChosenCorpus, old: Pipeline, new: Pipeline, context: Context) -> Diff:
    return corpus.run(context, "Finding what changed", _diff, old, new)


def view(options: Options, tokenizers: Tokenizers, context: Context) -> DiffPage:
    corpus = choose_corpus(options, context)
    before, after = pair = chosen_pair(options, tokenizers, context)
    old, new = tokenizers[before].pipeline, tokenizers[after].pipeline
    page = DiffPage(
        source=corpus.view,
        names=list(tokenizers),
        pair=pair,
        related=are_versions(old, new),
        error=None,
        result=None,
        example=None,
    )
    shown = only(options, before=before, after=after)
    try:
        with suppress(Pending):
            if corpus.ready:
                found = _run(corpus, old, new, context)
                page["result"] = diff_view(found, old, new)
                page["example"] = _example(found, options, {"Before": old, "After": new})
    except TokenizerError as error:
        page["error"] = str(error)
    if example := page["example"]:
        shown = replace(
            shown,
            cause=example["cause"] + 1,
            example=example["index"] + 1,
            show=options.show,
            step=options.step,
            predict=options.predict,
        )
    context.show(shown, corpus.blocked)
    return page


def _example(found: Diff, options: Options, sides: dict[str, Pipeline]) -> ExampleView | None:
    counts = list(islice(found.causes.values(), MOST_CAUSES))
    if not counts:
        return None
    cause = min(options.cause, len(counts)) - 1
    examples = counts[cause].examples
    index = min(options.example, len(examples)) - 1
    example = examples[index]
    start, end = example.span
    changed = example.text[start:end]
    at = start + len(changed) - len(changed.lstrip()) if changed.strip() else start
    return ExampleView(
        cause=cause,
        index=index,
        count=len(examples),
        group=example.group,
        number=example.number,
        text=TextComparison(sides, example.text).view(at=at),
    )


def _found(options: Options, tokenizers: Tokenizers, context: Context) -> Diff:
    old, new = (tokenizers[name].pipeline for name in chosen_pair(options, tokenizers, context))
    return _run(ready_corpus(options, context), old, new, context)


def to_extend(options: Options, tokenizers: Tokenizers, context: Context) -> Extending:
    groups = helped_groups(_found(options, tokenizers, context))
    return ready_corpus(options, context).run(context, "Reading the corpus", extending, groups)


def save_groups(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    rows = group_rows(_found(options, tokenizers, context))
    return download("changes.csv", "text/csv", to_csv(rows))


def save_causes(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    rows = cause_rows(_found(options, tokenizers, context))
    return download("causes.csv", "text/csv", to_csv(rows))


def save_unused(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    rows = unused_rows(_found(options, tokenizers, context))
    return download("unused-tokens.csv", "text/csv", to_csv(rows))
