"""Compare on a corpus: cost beside loss, and the way from any number to its lines."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from viz.analysis.compare.measures import Row, tabulate
from viz.analysis.corpus.sources import SAMPLE_NOTE
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import MAX_TEXT, Context, Download, Pending, download
from viz.pages.compare.compared import Compared, Named, Shared, guessed_pair, load_compared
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
from viz.render.compare import charts
from viz.render.compare.corpus import (
    LineView,
    Measured,
    MeasuresTable,
    measure_one,
    measures_table,
    worst_row,
)
from viz.render.compare.heat_map import cell_values, heat_map, least_width
from viz.render.figures import Figure
from viz.render.spreadsheet import to_csv


class CellPlace(TypedDict):
    tokenizer: str
    group: str


class ResultsView(TypedDict):
    tokenizers: list[str]
    groups: list[str]
    baseline: str
    reference: str | None  # the tokenizer that the heat map is relative to, if it is
    selected: CellPlace
    warnings: list[str]
    heatMap: Figure
    heatMapWidth: int  # the least, in pixels
    spread: Figure | None
    lines: list[LineView]
    table: MeasuresTable


class CorpusPage(Shared):
    kind: Literal["corpus"]
    source: SourceView
    sampleNote: str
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


def _runs(
    corpus: ChosenCorpus, tokenizers: Iterable[tuple[str, Pipeline]], context: Context
) -> _Runs:
    """A run for each tokenizer, so that adding one repeats no other. They go one at a time."""
    runs = _Runs()
    for name, pipeline in tokenizers if corpus.ready else ():
        if context.waiting:
            runs.unfinished.append(name)
            continue
        try:
            found = corpus.run(context, f"Comparing {name}", _measure, name, pipeline)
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


def view(options: Options, compared: Compared, context: Context) -> CorpusPage:
    shared = compared.shared()
    corpus = choose_corpus(options, context, shared)
    runs = _runs(corpus, compared.pipelines, context)
    results, shown = None, only(options)
    if runs.finished:
        reference = _reference(options, runs, compared, context)
        results = _results(options, runs, reference, compared.name_of(options.focus))
        selected = results["selected"]
        shown = only(
            options,
            measure=options.measure,
            before=compared.key_of(reference),
            baseline=options.baseline if options.baseline in results["groups"] else None,
            focus=compared.key_of(selected["tokenizer"]) if options.focus else None,
            group=selected["group"] if options.group else None,
        )
    context.show(shown, corpus.blocked)
    return CorpusPage(
        kind="corpus",
        source=corpus.view,
        sampleNote=SAMPLE_NOTE,
        refusals=runs.refusals,
        unfinished=runs.unfinished,
        results=results,
        **shared,
    )


def _reference(options: Options, runs: _Runs, compared: Compared, context: Context) -> str | None:
    """The heat map starts relative for two versions of one file, and where premiums are all 1."""
    finished: Named = tuple(each for each in compared.pipelines if each[0] in runs.finished)
    if len(finished) < 2 or options.measure == "premium":
        return None
    pair, versions = guessed_pair(finished, context)
    one_group = len(runs.finished[pair["before"]].totals) == 1
    if options.measure is None and not (versions or one_group):
        return None
    if (chosen := compared.name_of(options.before)) in runs.finished:
        return chosen
    return pair["before"] if versions else next(iter(runs.finished))


def _results(
    options: Options, runs: _Runs, reference: str | None, focus: str | None
) -> ResultsView:
    rows = runs.rows(options.baseline)
    groups = list(dict.fromkeys(row.group for row in rows))
    baseline = options.baseline if options.baseline in groups else groups[0]
    assert baseline is not None
    # What has not been chosen, or is gone, is filled in with the worst.
    choice = [row for row in rows if row.tokenizer == focus] or rows
    choice = [row for row in choice if row.group == options.group] or choice
    selected = worst_row(choice, dict(zip(rows, cell_values(rows, reference)[0], strict=True)))
    totals = {name: each.totals for name, each in runs.finished.items()}
    return ResultsView(
        tokenizers=list(runs.finished),
        groups=groups,
        baseline=baseline,
        reference=reference,
        selected=CellPlace(tokenizer=selected.tokenizer, group=selected.group),
        warnings=_warnings(rows, baseline, reference),
        heatMap=heat_map(rows, selected, reference),
        heatMapWidth=least_width(list(runs.finished), groups),
        spread=charts.line_spread(totals, [selected.group, baseline]),
        lines=runs.finished[selected.tokenizer].worst_lines[selected.group],
        table=measures_table(rows),
    )


def _warnings(rows: list[Row], baseline: str, reference: str | None) -> list[str]:
    if reference is not None:
        unsure = {row.group for row in rows if row.tokenizer == reference and row.flagged}
        harmed = f"{reference} lost or stripped part of that group"
    else:
        unsure = {row.tokenizer for row in rows if row.baseline_flagged}
        harmed = f"{', '.join(sorted(unsure))} lost or stripped part of the baseline, {baseline}"
    return [f"A ratio with a ? is no fair price: {harmed}."] if unsure and len(rows) > 1 else []


@dataclass(frozen=True)
class OnShow:
    tokenizers: tuple[str, ...] = ()  # the names of those whose runs have finished; default: all


def save_measures(options: Options, context: Context, shown: OnShow) -> Download:
    """It saves what is on show, so it never starts a run that was cancelled."""
    pipelines = load_compared(options, context).pipelines
    wanted = [each for each in pipelines if each[0] in shown.tokenizers or not shown.tokenizers]
    runs = _runs(ready_corpus(options, context), wanted, context)
    if runs.unfinished:
        raise Pending
    content = to_csv([Row._fields, *runs.rows(options.baseline)])
    return download("comparison.csv", "text/csv", content)


@dataclass(frozen=True)
class LinePlace:
    tokenizer: str = ""  # its name
    group: str = ""
    index: int = 0


def worst_line(options: Options, context: Context, place: LinePlace) -> str:
    """The whole text of one of a cell's worst lines."""
    pipelines = load_compared(options, context).pipelines
    wanted = [each for each in pipelines if each[0] == place.tokenizer]
    runs = _runs(ready_corpus(options, context), wanted, context)
    if runs.unfinished:
        raise Pending
    found = runs.finished.get(place.tokenizer)
    totals = found.totals.get(place.group) if found else None
    if totals is None or place.index >= len(totals.worst_lines):
        raise TokenizerError("That line is no longer among the worst.")
    return totals.worst_lines[place.index].text[:MAX_TEXT]
