"""Vocabulary: search the tokens and the merges, and look at one closely."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NotRequired, TypedDict
from weakref import WeakKeyDictionary

from viz.analysis.vocabulary.index import KINDS, Entry, Vocabulary
from viz.analysis.vocabulary.search import WAYS, Found, Query, merges_making, search
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import Context, Pending, option
from viz.render.vocabulary import ByteCellView, Card, MergeRow, Outline, TokenRow, VocabularyViews

PAGE_SIZE = 100
_WORK_PER_ENTRY = 2  # indexing one takes as long as tracing so many characters
_MEMORY_PER_ENTRY = 400
_SEARCH = ("tokenizer", "search", "by", "kind", "script")

# In a worker: the index of each tokenizer that it holds, for the next regex.
_held: WeakKeyDictionary[Pipeline, Vocabulary] = WeakKeyDictionary()


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")
    view: str = option("tokens", choices=("tokens", "merges", "bytes"))
    search: str = ""
    by: str = option("text", choices=WAYS)
    kind: str = option("", choices=KINDS)
    script: str = ""
    page: int = option(1, least=1, resets_with=(*_SEARCH, "view"))
    id: int | None = option(None, resets_with=_SEARCH)  # of the token on the card


class Listing(TypedDict):
    """One page of the open list. Its rows are under the name of its tab."""

    tab: str
    tokens: NotRequired[list[TokenRow]]
    merges: NotRequired[list[MergeRow]]
    bytes: NotRequired[list[ByteCellView]]
    total: int
    page: int  # from 0
    pageSize: int
    note: str


class VocabularyView(TypedDict, total=False):
    """A part is missing while a job works it out."""

    outline: Outline
    listing: Listing
    problem: str  # with the search
    card: Card


def _index(pipeline: Pipeline) -> Vocabulary:
    if pipeline not in _held:
        _held[pipeline] = Vocabulary(pipeline)
    return _held[pipeline]


def _search(pipeline: Pipeline, query: Query) -> Found:
    return search(_index(pipeline), query)


def _vocabulary(pipeline: Pipeline, context: Context) -> Vocabulary:
    size = pipeline.model.size + pipeline.model.merge_count + len(pipeline.added_tokens)
    work, memory = size * _WORK_PER_ENTRY, size * _MEMORY_PER_ENTRY
    return context.run(
        "Reading the vocabulary", Vocabulary, pipeline, characters=work, memory=memory
    )


def _found(options: Options, pipeline: Pipeline, vocabulary: Vocabulary, context: Context) -> Found:
    query = Query(options.search, options.by, options.kind, options.script)
    if query.search and query.by == "regex":  # which can take seconds, on any vocabulary
        return context.run("Searching", _search, pipeline, query)
    return search(vocabulary, query)


def _fitted(options: Options, views: VocabularyViews) -> Options:
    """Without what a link, or the tokenizer before, asked for and this one does not have."""
    vocabulary = views.vocabulary
    return replace(
        options,
        view=options.view if options.view in views.tabs else "tokens",
        script=options.script if options.script in vocabulary.script_counts else "",
        id=options.id if options.id is not None and vocabulary.with_id(options.id) else None,
    )


def _results(
    options: Options, views: VocabularyViews, found: Found
) -> tuple[Listing, Entry | None]:
    """A page of the list, and the token to show until the visitor picks one."""
    vocabulary = views.vocabulary
    of_merges = options.view == "merges"
    rows: Sequence[int] = merges_making(vocabulary, found.rows) if of_merges else found.rows
    page = min(options.page - 1, max(len(rows) - 1, 0) // PAGE_SIZE)
    shown = rows[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    listing = Listing(
        tab=options.view, total=len(rows), page=page, pageSize=PAGE_SIZE, note=found.note
    )
    if not shown:
        return listing, None
    if of_merges:
        listing["merges"] = [views.merge_row(row) for row in shown]
        return listing, vocabulary.with_id(vocabulary.merges.made[shown[0]])
    listing["tokens"] = [views.token_row(vocabulary[row]) for row in shown]
    return listing, vocabulary[shown[0]]


def _byte_table(views: VocabularyViews) -> tuple[Listing, Entry | None]:
    cells = views.byte_cells()
    listing = Listing(tab="bytes", bytes=cells, total=256, page=0, pageSize=256, note="")
    space = cells[ord(" ")]["id"]
    return listing, None if space is None else views.vocabulary.with_id(space)


def view(options: Options, context: Context) -> VocabularyView:
    loaded = context.tokenizer(options.tokenizer)
    options = replace(options, tokenizer=context.key_of(loaded))
    result = VocabularyView()
    with suppress(Pending):  # the search field stays in use meanwhile
        vocabulary = _vocabulary(loaded.pipeline, context)
        views = VocabularyViews(loaded, vocabulary)
        options = _fitted(options, views)
        result["outline"] = views.outline()
        entry = None
        try:
            if options.view == "bytes":
                result["listing"], entry = _byte_table(views)
            else:
                found = _found(options, loaded.pipeline, vocabulary, context)
                result["listing"], entry = _results(options, views, found)
            options = replace(options, page=result["listing"]["page"] + 1)
        except TokenizerError as error:
            result["problem"] = str(error)
        if entry := entry if options.id is None else vocabulary.with_id(options.id):
            result["card"] = views.card(entry)
    context.show(options)
    return result


def _ids(options: Options, context: Context) -> list[int]:
    """Of all the tokens that the search finds, on any page."""
    loaded = context.tokenizer(options.tokenizer)
    vocabulary = _vocabulary(loaded.pipeline, context)
    options = _fitted(options, VocabularyViews(loaded, vocabulary))
    found = _found(options, loaded.pipeline, vocabulary, context)
    return list(dict.fromkeys(vocabulary.ids[row] for row in found.rows))


ACTIONS = {"ids": _ids}
