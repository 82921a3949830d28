"""Compare on a corpus: cost beside loss, and the way from any number to its lines."""

from dataclasses import dataclass, field
from typing import TypedDict

from viz.analysis.compare.measures import MEASURES, Row, tabulate
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import MAX_TEXT, Context, Download, Pending, download
from viz.pages.compare.options import Options, Tokenizers, guessed_pair, only
from viz.pages.compare.source import (
    ChosenCorpus,
    ReadSource,
    SourceView,
    choose_corpus,
    open_source,
    ready_corpus,
)
from viz.progress import Progress
from viz.render.compare import charts
from viz.render.compare.corpus import LineView, Measured, measure_one, plain_row, worst_row
from viz.render.compare.heat_map import cell_values, heat_map
from viz.render.figures import Figure
from viz.render.spreadsheet import to_csv


class ResultsView(TypedDict):
    tokenizers: list[str]
    groups: list[str]
    baseline: str
    reference: str | None  # the tokenizer that the heat map is relative to, if it is
    selected: tuple[str, str]
    warnings: list[str]
    heatMap: Figure | None
    scatter: Figure | None
    spread: Figure | None
    lines: list[LineView]
    measures: dict[str, tuple[str, str]]
    rows: list[list[object]]


class CorpusPage(TypedDict):
    source: SourceView
    refusals: list[str]
    unfinished: list[str]
    results: ResultsView | None


@dataclass
class _Runs:
    finished: dict[str, Measured] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)

    def rows(self, baseline: str | None) -> list[Row]:
        totals = {name: each.totals for name, each in self.finished.items()}
        groups = next(iter(totals.values()), {})
        return tabulate(totals, baseline if baseline in groups else None)


def _measure(
    source: ReadSource, name: str, pipeline: Pipeline, progress: Progress | None = None
) -> Measured | str:
    """A refusal is a result too, so that it is not worked out again."""
    try:
        return measure_one(name, pipeline, open_source(source), progress)
    except TokenizerError as error:
        return str(error)


def _runs(corpus: ChosenCorpus, tokenizers: Tokenizers, context: Context) -> _Runs:
    """A run for each tokenizer, so that adding one repeats no other. They go one at a time."""
    runs = _Runs()
    for name, loaded in tokenizers.items() if corpus.ready else ():
        if runs.unfinished and not context.cancelled:
            runs.unfinished.append(name)
            continue
        try:
            found = corpus.run(context, f"Comparing {name}", _measure, name, loaded.pipeline)
        except Pending:
            runs.unfinished.append(name)
            continue
        except TokenizerError as error:
            context.problems.append(error)
            continue
        if isinstance(found, str):
            runs.refusals.append(found)
        else:
            runs.finished[name] = found
    return runs


def view(options: Options, tokenizers: Tokenizers, context: Context) -> CorpusPage:
    corpus = choose_corpus(options, context)
    runs = _runs(corpus, tokenizers, context)
    results, shown = None, only(options)
    if runs.finished:
        finished = {name: tokenizers[name] for name in runs.finished}
        results = _results(options, runs, _reference(options, runs, finished, context))
        focus, group = results["selected"]
        shown = only(
            options,
            measure=options.measure,
            before=results["reference"],
            baseline=options.baseline if options.baseline in results["groups"] else None,
            focus=focus if options.focus else None,
            group=group if options.group else None,
        )
    context.show(shown, corpus.blocked)
    return CorpusPage(
        source=corpus.view, refusals=runs.refusals, unfinished=runs.unfinished, results=results
    )


def _reference(options: Options, runs: _Runs, finished: Tokenizers, context: Context) -> str | None:
    """The heat map starts relative for two versions of one file, and where premiums are all 1."""
    if len(finished) < 2 or options.measure == "premium":
        return None
    (before, _), versions = guessed_pair(finished, context)
    one_group = len(runs.finished[before].totals) == 1
    if options.measure is None and not (versions or one_group):
        return None
    if options.before in finished:
        return options.before
    return before if versions else next(iter(finished))


def _results(options: Options, runs: _Runs, reference: str | None) -> ResultsView:
    rows = runs.rows(options.baseline)
    groups = list(dict.fromkeys(row.group for row in rows))
    baseline = options.baseline if options.baseline in groups else groups[0]
    assert baseline is not None
    # What has not been chosen, or is gone, is filled in with the worst.
    choice = [row for row in rows if row.tokenizer == options.focus] or rows
    choice = [row for row in choice if row.group == options.group] or choice
    selected = worst_row(choice, dict(zip(rows, cell_values(rows, reference)[0], strict=True)))
    totals = {name: each.totals for name, each in runs.finished.items()}
    return ResultsView(
        tokenizers=list(runs.finished),
        groups=groups,
        baseline=baseline,
        reference=reference,
        selected=(selected.tokenizer, selected.group),
        warnings=_warnings(rows, baseline, reference),
        heatMap=heat_map(rows, selected, reference) if len(rows) > 1 else None,
        scatter=charts.cost_against_loss(rows, selected),
        spread=charts.line_spread(totals, [selected.group, baseline]),
        lines=runs.finished[selected.tokenizer].worst_lines[selected.group],
        measures=MEASURES,
        rows=[plain_row(row) for row in rows],
    )


def _warnings(rows: list[Row], baseline: str, reference: str | None) -> list[str]:
    if reference is not None:
        unsure = {row.group for row in rows if row.tokenizer == reference and row.flagged}
        harmed = f"{reference} lost or stripped part of that group"
    else:
        unsure = {row.tokenizer for row in rows if row.baseline_flagged}
        harmed = f"{', '.join(sorted(unsure))} lost or stripped part of the baseline, {baseline}"
    return [f"A ratio with a ? is no fair price: {harmed}."] if unsure and len(rows) > 1 else []


def save_measures(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    runs = _runs(ready_corpus(options, context), tokenizers, context)
    if runs.unfinished:
        raise Pending
    content = to_csv([Row._fields, *runs.rows(options.baseline)])
    return download("comparison.csv", "text/csv", content)


@dataclass(frozen=True)
class LinePlace:
    tokenizer: str = ""
    group: str = ""
    index: int = 0


def worst_line(options: Options, context: Context, place: LinePlace) -> str:
    """The whole text of one of a cell's worst lines."""
    loaded = context.tokenizer(place.tokenizer)
    corpus = ready_corpus(options, context)
    found = corpus.run(context, "Comparing", _measure, loaded.name, loaded.pipeline)
    totals = None if isinstance(found, str) else found.totals.get(place.group)
    if totals is None or place.index >= len(totals.worst_lines):
        raise TokenizerError("That line is no longer among the worst.")
    return totals.worst_lines[place.index].text[:MAX_TEXT]
