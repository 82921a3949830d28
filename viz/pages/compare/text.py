"""Compare on a text, live while typing."""

from contextlib import suppress
from typing import TypedDict

from viz.core.errors import TokenizerError
from viz.framework import Context, Download, Pending, check_length, download
from viz.loading.bundled import GENERAL_EXAMPLES
from viz.pages.compare.options import Named, Options, Tokenizers, named, only
from viz.render.compare.offline import Opening, comparison_html
from viz.render.compare.text import TextComparison, TextView

OPENING_TEXT = "Tokenizers split other words: 42 things."
_MOST_AT_ONCE = 12_000  # characters times tokenizers; more goes to a worker


class TextPage(TypedDict):
    examples: dict[str, str]
    error: str | None
    result: TextView | None  # None while a long text is worked on


def _compare(tokenizers: Named, text: str, page: int, at: int | None) -> TextView:
    return TextComparison(dict(tokenizers), text).view(page, at)


def view(options: Options, tokenizers: Tokenizers, context: Context) -> TextPage:
    text = OPENING_TEXT if options.text is None else options.text
    page = TextPage(examples=GENERAL_EXAMPLES, error=None, result=None)
    arguments = (named(tokenizers), text, options.page - 1, options.at)
    try:
        check_length(text)
        if len(text) * len(tokenizers) <= _MOST_AT_ONCE:
            page["result"] = _compare(*arguments)
        else:
            with suppress(Pending):
                page["result"] = context.job("Comparing", _compare, *arguments)
    except TokenizerError as error:
        page["error"] = str(error)
    context.show(
        only(
            options,
            text=text,
            page=page["result"]["page"] + 1 if page["result"] else options.page,
            at=options.at if options.at is not None and options.at < len(text) else None,
            show=options.show,
            step=options.step,
            predict=options.predict,
        )
    )
    return page


def _write_page(tokenizers: Named, options: Options) -> Download:
    text = OPENING_TEXT if options.text is None else options.text
    check_length(text)
    opening = Opening(
        at=options.at,
        page=options.page - 1,
        show=options.show,
        step=options.step,
        predict=options.predict,
    )
    content = comparison_html(dict(tokenizers), text, opening)
    return download("comparison.html", "text/html", content)


def save_page(options: Options, tokenizers: Tokenizers, context: Context) -> Download:
    return context.job("Writing the page", _write_page, named(tokenizers), options)
