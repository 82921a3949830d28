"""Compare as files: settings, vocabularies and ids."""

import re
from typing import TypedDict

from viz.core.pipeline import Pipeline
from viz.framework import Context, Download, download
from viz.pages.compare.options import Named, Options, Tokenizers, chosen_pair, named, only, work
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

_MOST_AT_ONCE = 10_000  # tokens in all the vocabularies; more go to a worker
_READING = "Reading the vocabularies"


class FilesPage(TypedDict):
    summary: FilesSummary
    own: OwnTokens
    ids: IdsView


def _compare(tokenizers: Named) -> FileComparison:
    return compare_files(dict(tokenizers))


def _is_small(tokenizers: Tokenizers) -> bool:
    return sum(loaded.pipeline.model.size for loaded in tokenizers.values()) <= _MOST_AT_ONCE


def view(options: Options, tokenizers: Tokenizers, context: Context) -> FilesPage:
    small = _is_small(tokenizers)
    before, after = pair = chosen_pair(options, tokenizers, context)
    focus = options.focus if options.focus in tokenizers else None
    listed = focus or next(iter(tokenizers))
    context.show(only(options, focus=focus, before=before, after=after))

    found = work(context, _READING, small, _compare, named(tokenizers))
    old, new = tokenizers[before].pipeline, tokenizers[after].pipeline
    ids = work(context, _READING, small, compare_ids, old, new).view(pair, options.change_page - 1)
    own = found.own_tokens(listed, tokenizers[listed].pipeline, options.token_page - 1)
    context.show(
        only(
            options,
            focus=focus,
            before=before,
            after=after,
            differences=options.differences,
            token_page=own["page"] + 1,
            change_page=ids["page"] + 1,
        )
    )
    return FilesPage(summary=found.summary, own=own, ids=ids)


def _write_own_tokens(tokenizers: Named) -> Download:
    return download("own-tokens.csv", "text/csv", to_csv(own_token_rows(dict(tokenizers))))


def save_own_tokens(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    return work(context, _READING, _is_small(tokenizers), _write_own_tokens, named(tokenizers))


def _write_changed_ids(pair: tuple[str, str], old: Pipeline, new: Pipeline) -> Download:
    before, after = (re.sub(r"[^\w.-]+", "-", name)[:60] for name in pair)
    content = to_csv(compare_ids(old, new).csv_rows(pair))
    return download(f"changed-ids_{before}_to_{after}.csv", "text/csv", content)


def save_changed_ids(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    pair = chosen_pair(options, tokenizers, context)
    old, new = (tokenizers[name].pipeline for name in pair)
    return work(context, _READING, _is_small(tokenizers), _write_changed_ids, pair, old, new)
