"""Compare on a text, live while typing."""

from typing import Literal

from viz.framework import Context, Download, Json, check_length, download
from viz.loading.bundled import GENERAL_EXAMPLES
from viz.pages.compare.compared import Compared, Named, Shared, drawn_anyway, load_compared
from viz.pages.compare.options import Options, only
from viz.render.compare.offline import Opening, comparison_html
from viz.render.compare.text import TextComparison, TextView
from viz.render.compare.word import WordView

OPENING_TEXT = "Tokenizers split other words: 42 things."


class TextPage(Shared):
    kind: Literal["text"]
    examples: dict[str, str]
    # Each is None while it is worked on. Picking a word does not send the rows again.
    result: Json[TextView] | None
    picked: WordView | None


def _compare(tokenizers: Named, text: str) -> Json[TextView]:
    return Json(TextComparison(dict(tokenizers), text).view())


def _take_apart(tokenizers: Named, text: str, at: int) -> WordView | None:
    return TextComparison(dict(tokenizers), text).word(at)


def view(options: Options, compared: Compared, context: Context) -> TextPage:
    text = OPENING_TEXT if options.text is None else options.text
    at = options.at if options.at is not None and options.at < len(text) else None
    context.show(
        only(
            options,
            text=text,
            at=at,
            page=options.page,
            show=options.show,
            step=options.step,
            predict=options.predict,
            present=options.present,
        )
    )
    page = TextPage(
        kind="text", examples=GENERAL_EXAMPLES, result=None, picked=None, **compared.shared()
    )
    named, size = compared.pipelines, len(text) * len(compared.loaded)
    with drawn_anyway(page, context):
        check_length(text)
        page["result"] = context.run("Comparing", _compare, named, text, characters=size)
        if at is not None:
            label = "Taking the word apart"
            page["picked"] = context.run(label, _take_apart, named, text, at, characters=size)
    return page


def _write_page(tokenizers: Named, options: Options) -> Download:
    text = OPENING_TEXT if options.text is None else options.text
    check_length(text)
    opening = Opening(
        at=options.at,
        page=options.page,
        show=options.show,
        step=options.step,
        predict=options.predict,
    )
    content = comparison_html(dict(tokenizers), text, opening)
    return download("comparison.html", "text/html", content)


def save_page(options: Options, context: Context) -> Download:
    compared = load_compared(options, context)
    return context.run("Writing the page", _write_page, compared.pipelines, options)
