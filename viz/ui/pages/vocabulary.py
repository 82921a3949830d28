"""The Vocabulary page: search the tokens and the merges, and look at one closely."""

from dataclasses import dataclass, field, replace

import streamlit as st

from viz.analysis.vocabulary.index import KINDS, Entry
from viz.analysis.vocabulary.lineage import text_showing
from viz.analysis.vocabulary.search import WAYS, Found, Query
from viz.core.errors import TokenizerError
from viz.render.tokens import View
from viz.render.vocabulary import PAGE_SIZE, VocabularyViews
from viz.render.vocabulary_figures import length_figure, script_figure
from viz.ui import links, picker, widgets
from viz.ui.component import Request, mount, take_request
from viz.ui.per_tokenizer import PerTokenizer
from viz.ui.state import remembered, visit

_KEY = "vocabulary"
_views = PerTokenizer[VocabularyViews]()


@dataclass
class _Browsing:
    query: Query = field(default_factory=Query)
    tab: str = "tokens"
    page: int = 0
    selected: int | None = None  # an id
    tokenizer: str | None = None  # that the page and the selection belong to


def show() -> None:
    browsing = remembered("vocabulary-browsing", _Browsing)
    link = links.take_link()
    loaded = picker.pick_one()
    if browsing.tokenizer != visit().tokenizer:
        browsing.tokenizer, browsing.page, browsing.selected = visit().tokenizer, 0, None
    if link:
        _follow(link, browsing)
    with st.spinner("Reading the vocabulary…"):
        views = _views.get(loaded, lambda: VocabularyViews(loaded.pipeline))
    _browser(views, browsing)
    figures = {"Tokens by length": length_figure, "Tokens by script": script_figure}
    for column, (title, figure) in zip(st.columns(2, gap="xsmall"), figures.items(), strict=True):
        with column, widgets.card(title):
            widgets.chart(figure(views.vocabulary), title)


def _follow(link: links.Link, browsing: _Browsing) -> None:
    by, kind = link.get("by") or "", link.get("kind") or ""
    browsing.query = Query(link.get("search") or "", by, kind, link.get("script") or "")
    browsing.tab = link.get("view") or "tokens"
    browsing.page = max((link.number("page") or 1) - 1, 0)
    browsing.selected = link.number("id")


def _take(request: Request, browsing: _Browsing) -> None:
    changes = {
        name: value
        for name in ("search", "by", "kind", "script")
        if (value := request.get(name, str)) is not None
    }
    if changes or "tab" in request:
        browsing.page = 0
    if changes:
        browsing.query, browsing.selected = replace(browsing.query, **changes), None
    browsing.tab = request.get("tab", str) or browsing.tab
    if (page := request.get("page", int)) is not None:
        browsing.page = max(page, 0)
    if (selected := request.get("selected", int)) is not None:
        browsing.selected = selected


def _fit(browsing: _Browsing, views: VocabularyViews) -> None:
    """Drop what a link, or the tokenizer before, asked for and this one does not have."""
    query = browsing.query
    browsing.query = Query(
        query.search,
        query.by if query.by in WAYS else "text",
        query.kind if query.kind in KINDS else "",
        query.script if query.script in views.vocabulary.script_counts else "",
    )
    if browsing.tab not in views.tabs:
        browsing.tab = "tokens"


@st.fragment
def _browser(views: VocabularyViews, browsing: _Browsing) -> None:
    request = take_request(_KEY)
    _take(request, browsing)
    _fit(browsing, views)
    try:
        found, problem = views.search(browsing.query), None
    except TokenizerError as error:
        found, problem = Found([]), str(error)
    listing, first = _listing(views, browsing, found.entries)
    chosen = None if browsing.selected is None else views.vocabulary.with_id(browsing.selected)
    if (entry := chosen or first) and "explore" in request:
        text = text_showing(views.vocabulary, entry) or entry.token
        links.open_page("explore", {"text": text})

    query = browsing.query
    params: links.Params = {
        "tokenizer": visit().tokenizer,
        "view": None if browsing.tab == "tokens" else browsing.tab,
        "search": query.search or None,
        "by": None if query.by == "text" else query.by,
        "kind": query.kind or None,
        "script": query.script or None,
        "page": browsing.page + 1 if browsing.page else None,
        "id": chosen.id if chosen else None,
    }
    view = {
        **views.outline(),
        "query": vars(query),
        "problem": problem,
        "bySpelling": found.by_spelling,
        "listing": listing,
        "card": views.card(entry) if entry else None,
        "link": links.outgoing(params, [visit().tokenizer]),
    }
    mount("vocabulary", _KEY, view)


def _listing(
    views: VocabularyViews, browsing: _Browsing, entries: list[Entry]
) -> tuple[View, Entry | None]:
    """One page of the open tab, and the token to show until the visitor picks one."""
    vocabulary = views.vocabulary
    if browsing.tab == "bytes":
        cells = views.byte_cells()
        space = cells[ord(" ")]["id"]
        return {"tab": "bytes", "rows": cells}, None if space is None else vocabulary.with_id(space)
    ranks = views.ranks_making(entries) if browsing.tab == "merges" else None
    total = len(entries if ranks is None else ranks)
    browsing.page = min(browsing.page, max(total - 1, 0) // PAGE_SIZE)
    part = slice(browsing.page * PAGE_SIZE, (browsing.page + 1) * PAGE_SIZE)
    rows = views.token_rows(entries[part]) if ranks is None else views.merge_rows(ranks[part])
    listing = {
        "tab": browsing.tab,
        "rows": rows,
        "total": total,
        "page": browsing.page,
        "pageSize": PAGE_SIZE,
    }
    return listing, vocabulary.with_id(rows[0]["token"]["id"]) if rows else None
