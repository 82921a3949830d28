"""What a tokenizer gives back: a text's trace, and a conversation."""

from typing import TYPE_CHECKING

from viz import loading
from viz.core import trace as core
from viz.core.aligned import Span
from viz.render.exports import notebook_html

if TYPE_CHECKING:
    from viz.analysis import chat as chatting


class Trace:
    """What a tokenizer did to a text. Positions count code points, and ends are exclusive."""

    def __init__(self, loaded: loading.Loaded, trace: core.Trace) -> None:
        self._loaded = loaded
        self._trace = trace

    @property
    def ids(self) -> list[int]:
        return self._trace.ids

    @property
    def tokens(self) -> list[str]:
        """The tokens as the file spells them, such as `Ġthing`."""
        return self._trace.tokens

    @property
    def offsets(self) -> list[Span]:
        return self._trace.offsets

    @property
    def type_ids(self) -> list[int]:
        return self._trace.type_ids

    @property
    def attention_mask(self) -> list[int]:
        return self._trace.attention_mask

    @property
    def stages(self) -> list[core.Stage]:
        """Each stage in order, with its `kind`, `name` and `pieces`."""
        return self._trace.stages

    @property
    def words(self) -> list[core.Word]:
        """What the model was handed, each with its `text`, `span` and `steps`."""
        return self._trace.words

    @property
    def losses(self) -> list[core.Loss]:
        """The characters that were dropped, unknown or truncated."""
        return self._trace.losses

    def __repr__(self) -> str:
        return f"<Trace of {len(self.ids):,} tokens by {self._loaded.name!r}>"

    def _repr_html_(self) -> str:
        loaded = self._loaded
        return notebook_html(loaded.name, loaded.pipeline, self._trace, loaded.settings.roles)


class Chat:
    """A conversation as the model gets it."""

    def __init__(self, loaded: loading.Loaded, chat: "chatting.Chat") -> None:
        self._loaded = loaded
        self._chat = chat

    @property
    def text(self) -> str:
        return self._chat.text

    @property
    def ids(self) -> list[int]:
        return self._chat.ids

    @property
    def trace(self) -> Trace:
        return Trace(self._loaded, self._chat.trace)

    @property
    def parts(self) -> "list[chatting.Part]":
        """They tile `text` in order. Each has a `span`, and the index of its `message` or None."""
        return list(self._chat.parts)

    @property
    def findings(self) -> "list[chatting.ChatFinding]":
        return list(self._chat.findings)

    def __repr__(self) -> str:
        return f"<Chat of {len(self.ids):,} tokens by {self._loaded.name!r}>"

    def _repr_html_(self) -> str:
        from viz.render.chat_exports import chat_notebook_html

        return chat_notebook_html(self._loaded.name, self._chat)
