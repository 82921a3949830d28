"""The options of Compare's views."""

from dataclasses import dataclass, replace
from typing import Any

from viz.framework import option

_NEW_WORD = ("tokenizers", "view", "text", "at", "before", "after", "cause", "example")
_NEW_CORPUS = ("upload", "sample", "columns", "group_column", "header")
_NEW_PAIR = ("tokenizers", "before", "after")


@dataclass(frozen=True)
class Options:
    tokenizers: tuple[str, ...] | None = option(None, names="tokenizer")
    # The one that other pages had.
    tokenizer: str | None = option(None, linked=False, names="tokenizer")
    view: str = option("text", choices=("text", "corpus", "diff", "chat", "files"))
    # On a text
    text: str | None = None
    at: int | None = option(None, resets_with=("text",))
    # Only the browser acts on these.
    page: int = option(1, least=1)  # where a long text is scrolled to, in steps of 400 characters
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    step: int | None = option(None, resets_with=_NEW_WORD)  # None for the finished word
    predict: bool = False
    present: bool = False
    # The corpus
    upload: str | None = option(None, linked=False, names="corpus")
    upload_name: str = option("", linked=False)
    # The upload is set aside: for the sample, or on Before and after for no corpus.
    sample: bool = option(False, linked=False, resets_with=("upload",))
    columns: tuple[str, ...] = option((), linked=False, resets_with=("upload", "header"))
    group_column: str | None = option(None, linked=False, resets_with=("upload", "header"))
    header: bool | None = option(None, linked=False, resets_with=("upload",))
    # On a corpus
    measure: str | None = option(None, choices=("premium", "relative"))
    baseline: str | None = option(None, resets_with=("upload",))
    focus: str | None = option(None, names="tokenizer")
    group: str | None = option(None, resets_with=("upload",))
    # Before and after, and as files
    before: str | None = option(None, names="tokenizer")
    after: str | None = option(None, names="tokenizer")
    cause: int = option(1, least=1, resets_with=_NEW_PAIR + _NEW_CORPUS)
    example: int = option(1, least=1, resets_with=("cause", *_NEW_PAIR, *_NEW_CORPUS))
    differences: bool = False
    token_page: int = option(1, least=1, resets_with=("tokenizers", "focus"))
    change_page: int = option(1, least=1, resets_with=_NEW_PAIR)
    # On a conversation
    chat: str | None = None
    # What the visitor had on Chat: Jinja source, or the name of one of a tokenizer's templates.
    template: str | None = None
    named: str | None = None
    template_for: str | None = option(None, names="tokenizer")  # empty for none of them


def only(options: Options, **shown: Any) -> Options:
    """A link holds only what its view shows: these options, and the defaults of the rest."""
    return replace(Options(tokenizers=options.tokenizers, view=options.view), **shown)
