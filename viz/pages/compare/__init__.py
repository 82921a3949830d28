"""Compare: tokenizers side by side. Each of its views has a module here."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypedDict

from viz.core.errors import TokenizerError
from viz.framework import Context
from viz.pages.compare import before_after, chat, corpus, files, text
from viz.pages.compare.options import MOST_TOKENIZERS, ONE_OF_EACH_KIND, Options, Tokenizers, only

__all__ = ["ACTIONS", "Options", "view"]

# Each view, and the fewest tokenizers that it can draw.
_VIEWS: dict[str, tuple[Callable[[Options, Tokenizers, Context], object], int]] = {
    "text": (text.view, 1),
    "corpus": (corpus.view, 1),
    "diff": (before_after.view, 2),
    "chat": (chat.view, 1),
    "files": (files.view, 2),
}


class CompareView(TypedDict):
    kind: str
    notes: list[str]
    content: object  # the view's own data, or None if there are too few tokenizers


def _load(options: Options, context: Context) -> tuple[Options, Tokenizers, list[str]]:
    """The options with the names filled in, the tokenizers that loaded, and notes."""
    wanted = options.tokenizers
    if wanted is None:
        wanted = (options.tokenizer or context.host.first_name, *ONE_OF_EACH_KIND)
    names = list(dict.fromkeys(wanted))
    notes = []
    if left_out := names[MOST_TOKENIZERS:]:
        listed = ", ".join(left_out[:10])
        notes.append(f"Compare takes up to {MOST_TOKENIZERS} tokenizers. Left out: {listed}.")
    names = names[:MOST_TOKENIZERS]
    tokenizers = context.tokenizers(names)
    # One that failed keeps its place, so that it can be tried again or removed.
    shown = names if context.problems else tokenizers
    return replace(options, tokenizers=tuple(shown)), tokenizers, notes


def view(options: Options, context: Context) -> CompareView:
    options, tokenizers, notes = _load(options, context)
    draw, fewest = _VIEWS[options.view]
    context.show(only(options))
    # On a corpus, one tokenizer is enough: it is then the groups that are compared.
    if len(tokenizers) < (1 if options.view == "corpus" else 2):
        notes.append(f"Pick 2 to {MOST_TOKENIZERS} tokenizers to see them side by side.")
    limited = [n for n, t in tokenizers.items() if t.pipeline.truncation or t.pipeline.padding]
    if limited and options.view in ("text", "corpus"):
        notes.append(
            f"The truncation and padding set in {', '.join(limited)} are ignored here, "
            "so that all of the text is counted."
        )
    content = draw(options, tokenizers, context) if len(tokenizers) >= fewest else None
    return CompareView(kind=options.view, notes=notes, content=content)


def _action(
    function: Callable[[Options, Tokenizers, Context], object], fewest: int
) -> Callable[[Options, Context], object]:
    def run(options: Options, context: Context) -> object:
        options, tokenizers, _ = _load(options, context)
        if len(tokenizers) < fewest:
            raise TokenizerError("There are too few tokenizers for this.")
        return function(options, tokenizers, context)

    return run


ACTIONS = {
    "save_page": _action(text.save_page, 1),
    "save_measures": _action(corpus.save_measures, 1),
    "save_groups": _action(before_after.save_groups, 2),
    "save_causes": _action(before_after.save_causes, 2),
    "save_unused": _action(before_after.save_unused, 2),
    "to_extend": _action(before_after.to_extend, 2),
    "save_own_tokens": _action(files.save_own_tokens, 2),
    "save_changed_ids": _action(files.save_changed_ids, 2),
    "worst_line": corpus.worst_line,
}
