"""Compare: tokenizers side by side. Each of its views has a module here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from viz.framework import Context
from viz.pages.compare import before_after, chat, corpus, files, text
from viz.pages.compare.compared import MOST_TOKENIZERS, Compared, Shared, load_compared
from viz.pages.compare.options import Options, only

__all__ = ["ACTIONS", "Options", "view"]


class TooFew(Shared):
    kind: Literal["none"]


CompareView = (
    text.TextPage
    | corpus.CorpusPage
    | before_after.DiffPage
    | chat.ChatPage
    | files.FilesPage
    | TooFew
)

# Each view, and the fewest tokenizers that it can draw.
_VIEWS: dict[str, tuple[Callable[[Options, Compared, Context], CompareView], int]] = {
    "text": (text.view, 1),
    "corpus": (corpus.view, 1),
    "diff": (before_after.view, 2),
    "chat": (chat.view, 1),
    "files": (files.view, 2),
}

ACTIONS = {
    "save_page": text.save_page,
    "save_measures": corpus.save_measures,
    "worst_line": corpus.worst_line,
    "save_groups": before_after.save_groups,
    "save_causes": before_after.save_causes,
    "save_unused": before_after.save_unused,
    "to_extend": before_after.to_extend,
    "save_own_tokens": files.save_own_tokens,
    "save_changed_ids": files.save_changed_ids,
}


def view(options: Options, context: Context) -> CompareView:
    compared = load_compared(options, context)
    options = replace(options, tokenizers=compared.listed)
    context.show(only(options))
    draw, fewest = _VIEWS[options.view]
    page: CompareView = TooFew(kind="none", **compared.shared())
    if len(compared.loaded) >= fewest:
        page = draw(options, compared, context)
    page["notes"] += _notes(options.view, compared)
    return page


def _notes(kind: str, compared: Compared) -> list[str]:
    notes = []
    # On a corpus, one tokenizer is enough: it is then the groups that are compared.
    if len(compared.loaded) < (1 if kind == "corpus" else 2):
        notes.append(f"Pick 2 to {MOST_TOKENIZERS} tokenizers to see them side by side.")
    limited = [name for name, each in compared.pipelines if each.truncation or each.padding]
    if limited and kind in ("text", "corpus"):
        notes.append(
            f"The truncation and padding set in {', '.join(limited)} are ignored here, "
            "so that all of the text is counted."
        )
    return notes
