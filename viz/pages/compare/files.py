"""Compare as files: settings, vocabularies and ids."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from viz.core.pipeline import Pipeline
from viz.framework import Context, Download, download
from viz.pages.compare.compared import (
    Compared,
    Named,
    PairView,
    Shared,
    chosen_pair,
    load_compared,
    pipelines_of,
)
from viz.pages.compare.options import Options, only
from viz.render.compare.files import (
    FileComparison,
    FilesSummary,
    IdsView,
    OwnTokens,
    compare_files,
    compare_ids,
    own_token_rows,
)
from viz.render.spreadsheet import to_csv

T = TypeVar("T")

_BYTES_PER_TOKEN = 200


class FilesPage(Shared):
    kind: Literal["files"]
    summary: FilesSummary
    own: OwnTokens
    pair: PairView
    ids: IdsView


def _run(context: Context, compared: Compared, function: Callable[..., T], *args: Any) -> T:
    """A token of a vocabulary is about as much work as a character of a text."""
    size = sum(pipeline.model.size for _, pipeline in compared.pipelines)
    label, memory = "Reading the vocabularies", _BYTES_PER_TOKEN * size
    return context.run(label, function, *args, characters=size, memory=memory)


def _compare(tokenizers: Named) -> FileComparison:
    return compare_files(dict(tokenizers))


def view(options: Options, compared: Compared, context: Context) -> FilesPage:
    pair = chosen_pair(options, compared, context)
    focus = compared.name_of(options.focus)
    listed = focus or next(iter(compared.loaded))
    keys = {
        "focus": compared.key_of(focus),
        "before": compared.keys[pair["before"]],
        "after": compared.keys[pair["after"]],
    }
    context.show(only(options, **keys))

    found = _run(context, compared, _compare, compared.pipelines)
    changes = _run(context, compared, compare_ids, *pipelines_of(pair, compared))
    ids = changes.view(options.change_page - 1)
    own = found.own_tokens(listed, compared.loaded[listed].pipeline, options.token_page - 1)
    pages = {"token_page": own["page"] + 1, "change_page": ids["page"] + 1}
    context.show(only(options, differences=options.differences, **keys, **pages))
    return FilesPage(
        kind="files", summary=found.summary, own=own, pair=pair, ids=ids, **compared.shared()
    )


def _write_own_tokens(tokenizers: Named) -> Download:
    return download("own-tokens.csv", "text/csv", to_csv(own_token_rows(dict(tokenizers))))


def save_own_tokens(options: Options, context: Context) -> Download:
    compared = load_compared(options, context)
    return _run(context, compared, _write_own_tokens, compared.pipelines)


def _write_changed_ids(names: tuple[str, str], old: Pipeline, new: Pipeline) -> Download:
    before, after = (re.sub(r"[^\w.-]+", "-", name)[:60] for name in names)
    content = to_csv(compare_ids(old, new).csv_rows(names))
    return download(f"changed-ids_{before}_to_{after}.csv", "text/csv", content)


def save_changed_ids(options: Options, context: Context) -> Download:
    compared = load_compared(options, context)
    pair = chosen_pair(options, compared, context)
    names = (pair["before"], pair["after"])
    return _run(context, compared, _write_changed_ids, names, *pipelines_of(pair, compared))
