"""Chat's link parameters, and the conversation that they describe."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from viz.analysis.chat import Chat, chat_for_request
from viz.analysis.chat.mask import read_marker
from viz.analysis.chat.request import SAMPLE_REQUEST, read_request
from viz.framework import check_length, option
from viz.loading import Loaded

_MOVED = ("tokenizer", "chat", "template", "named")


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")
    chat: str = SAMPLE_REQUEST  # a request or a list of messages, as JSON
    template: str | None = None  # Jinja source, in place of the tokenizer's own
    named: str | None = option(None, resets_with=("tokenizer",))  # one of the tokenizer's own
    mask: bool | None = None  # by default, it is shown if there is a marker
    marker: str = ""
    ids: str = ""
    # A training file, and the row of it that `chat` holds, from 1.
    file: str | None = option(None, names="corpus", linked=False)
    max_length: int | None = option(None, least=1, linked=False)
    row: int | None = option(None, least=1, resets_with=("chat", "file"), linked=False)
    # Only the browser acts on these.
    edit: str = option("messages", choices=("messages", "json"))
    escapes: bool = option(False, linked=False)
    ids_open: bool | None = option(None, linked=False)
    page: int = option(1, least=1, resets_with=("tokenizer",))
    word: str | None = option(None, resets_with=(*_MOVED, "page"))
    step: int = option(0, resets_with=(*_MOVED, "page"))
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    predict: bool = False
    by_merges: bool = False
    present: bool = False
    code: bool = False


def fitted(options: Options, loaded: Loaded, key: str) -> Options:
    is_named = options.template is None and options.named in loaded.settings.chat_templates
    return replace(options, tokenizer=key, named=options.named if is_named else None)


class Conversation(NamedTuple):
    """Those of the options that decide the result."""

    text: str
    template: str | None  # Jinja source, or a name
    mask: bool
    marker: str | None
    is_row: bool

    @staticmethod
    def of(options: Options) -> "Conversation":
        mask = bool(options.marker) if options.mask is None else options.mask
        return Conversation(
            text=options.chat,
            template=options.named if options.template is None else options.template,
            mask=mask,
            marker=read_marker(options.marker) if mask else None,
            is_row=bool(options.file and options.row),
        )

    def chat(self, loaded: Loaded, *, turn_by_turn: bool = True) -> Chat:
        """A training file's row is not converted, so that it reads as it was checked."""
        check_length(self.text)
        request = replace(read_request(self.text), wants_mask=self.mask, marker=self.marker)
        return chat_for_request(
            loaded, request, self.template, convert=not self.is_row, turn_by_turn=turn_by_turn
        )
