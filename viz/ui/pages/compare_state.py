"""What the Compare page remembers of a visitor, and how that goes into a link and back."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from viz.loading.bundled import DEFAULT
from viz.render.tokens import View
from viz.ui import links
from viz.ui.pages.compare_old_corpus import usual_columns
from viz.ui.pages.compare_old_table import Table
from viz.ui.state import visit

T = TypeVar("T")

MOST_TOKENIZERS = 6
VIEWS = {"text": "On a text", "corpus": "On a corpus", "files": "As files"}
MODES = ("text", "spelling", "bytes", "id")

_SHORT_TEXT = 500


def _first_names() -> list[str]:
    return list(dict.fromkeys([visit().tokenizer, DEFAULT, "tiny-bpe", "letters-and-numbers"]))[:3]


@dataclass
class CompareState:
    names: list[str] = field(default_factory=_first_names)
    carried: str | None = None  # the tokenizer that the other pages had when this one last ran
    view: str = "text"
    # On a text
    mode: str = "text"
    page: int = 0
    at: int | None = None  # a character of the word that was clicked
    # On a corpus
    upload: Table | None = None
    set_aside: Table | None = None  # an upload that gave way to the sample
    columns: tuple[str | None, str | None] = (None, None)  # of the upload: text, then group
    baseline: str | None = None
    focus: str | None = None  # the tokenizer whose worst lines, or own tokens, are listed
    group: str | None = None
    # As files
    before: str | None = None
    after: str | None = None
    token_page: int = 0
    change_page: int = 0

    _kept: dict[str, tuple[Hashable, object]] = field(default_factory=dict)

    def kept(self, slot: str, inputs: Hashable, make: Callable[[], T]) -> T:
        """The last result for this slot, made again if its inputs have changed."""
        if slot not in self._kept or self._kept[slot][0] != inputs:
            self._kept[slot] = inputs, make()
        return cast(T, self._kept[slot][1])

    def set_upload(self, table: Table) -> None:
        self.upload, self.set_aside = table, None
        self.columns = usual_columns(table) if not table.plain else (None, None)
        self.baseline = self.focus = self.group = None

    def set_upload_aside(self) -> None:
        self.upload, self.set_aside = None, self.upload or self.set_aside

    def take_in_tokenizer(self) -> None:
        """One that was picked on another page goes first, in place of the last if need be."""
        name = visit().tokenizer
        if name != self.carried and name not in self.names:
            self.names[:] = [name, *self.names][:MOST_TOKENIZERS]

    def hand_on_tokenizer(self) -> None:
        """The other pages keep their tokenizer while it is among these, or else get the first."""
        if self.names and visit().tokenizer not in self.names:
            visit().tokenizer = self.names[0]
        self.carried = visit().tokenizer

    def restore(self, link: links.Link) -> None:
        """Names that turn out not to exist give way to the defaults when a view is drawn."""
        self.names[:] = dict.fromkeys(link.all("tokenizers") or self.names)
        view, mode = link.get("view"), link.get("show")
        self.view = view if view in VIEWS else "text"
        self.mode = mode if mode in MODES else "text"
        self.page, self.at = max((link.number("page") or 1) - 1, 0), link.number("at")
        self.baseline, self.group = link.get("baseline"), link.get("group")
        self.focus = link.get("focus")
        self.before, self.after = link.get("before"), link.get("after")
        if self.view == "corpus":  # a link cannot hold an upload, so it means the sample
            self.set_upload_aside()

    def link(self, params: links.Params, blocked: str | None = None) -> View:
        # The text comes along from any view, unless it alone would make the link too long.
        typed = visit().typed
        text = typed if typed and len(typed) <= _SHORT_TEXT else None
        shared: links.Params = {"tokenizers": self.names, "view": self.view, "text": text}
        return links.outgoing({**shared, **params}, self.names, blocked)
