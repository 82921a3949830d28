"""A tokenizer, and the ways to load one."""

import operator
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from types import MappingProxyType
from typing import Any

from viz import loading
from viz.analysis import streaming
from viz.api.results import Chat, Trace
from viz.core.errors import TokenizerError, quote
from viz.loading.export import differences
from viz.loading.library_objects import from_object
from viz.loading.saving import save_folder


class Tokenizer:
    """A tokenizer that was loaded or trained. It never changes, so threads may share it."""

    def __init__(self, loaded: loading.Loaded) -> None:
        self._loaded = loaded

    def __reduce__(self) -> tuple[type, tuple[loading.Loaded]]:
        return Tokenizer, (self._loaded,)  # without `vocab`, which cannot be pickled

    @property
    def notes(self) -> list[str]:
        """What had to be done or assumed to read the file, as sentences."""
        return list(self._loaded.notes)

    @cached_property
    def vocab(self) -> Mapping[str, int]:
        """Each token's id, with the added tokens."""
        pipeline = self._loaded.pipeline
        added = {token.content: token.id for token in pipeline.added_tokens}
        return MappingProxyType(pipeline.model.vocab | added)

    @property
    def special_tokens(self) -> dict[str, str]:
        """The token for each role, such as `{"eos": "<|im_end|>"}`."""
        return dict(self._loaded.settings.roles)

    @property
    def chat_template(self) -> str | None:
        return self._loaded.settings.chat_template

    def trace(self, text: str, pair: str | None = None, add_special_tokens: bool = True) -> Trace:
        """Encode a text, or a pair of texts, and keep every step."""
        return Trace(self._loaded, self._loaded.pipeline.trace(text, pair, add_special_tokens))

    def encode(self, text: str, add_special_tokens: bool = True) -> list[int]:
        """The ids of the text's trace."""
        return self._loaded.pipeline.encode(text, None, add_special_tokens)

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        """The text for some ids. An id that the tokenizer lacks is skipped."""
        return self._loaded.pipeline.decode(_whole_numbers(ids), skip_special_tokens)

    def stream(self, ids: Iterable[int], skip_special_tokens: bool = True) -> list[str]:
        """For each id, the text that it releases: "" while half of a character is held back."""
        return streaming.stream(self._loaded.pipeline, _whole_numbers(ids), skip_special_tokens)

    def chat(
        self,
        messages: Sequence[Mapping[str, Any]],
        *,
        tools: Sequence[Mapping[str, Any]] | None = None,
        add_generation_prompt: bool = True,
        template: str | None = None,
        **variables: Any,
    ) -> Chat:
        """Apply the chat template, or `template` as Jinja source, and trace the result."""
        from viz.analysis.chat import build_chat  # only a program that chats needs Jinja

        chat = build_chat(
            self._loaded,
            messages,
            tools=tools,
            add_generation_prompt=add_generation_prompt,
            template=template,
            variables=variables,
        )
        return Chat(self._loaded, chat)

    def to_json(self) -> str:
        """A tokenizer.json for Hugging Face's library. It warns if that can only come near."""
        self._warn_of_differences()
        return self._loaded.to_json()

    def save(self, folder: str | PathLike[str]) -> None:
        """Write tokenizer.json and the settings beside it, for AutoTokenizer."""
        self._warn_of_differences()
        save_folder(self._loaded, folder)

    def _warn_of_differences(self) -> None:
        if sentences := differences(self._loaded.pipeline):
            warnings.warn(" ".join(sentences), stacklevel=3)

    def __repr__(self) -> str:
        return f"<Tokenizer {self._loaded.name!r}>"


def _whole_numbers(ids: Iterable[int]) -> list[int]:
    try:
        return [operator.index(token_id) for token_id in ids]
    except TypeError:
        raise TokenizerError(f"expected a list of whole numbers, not {quote(ids)}") from None


def unwrap(tokenizer: object) -> loading.Loaded:
    """One of ours, or a `tokenizers` or Transformers object."""
    if isinstance(tokenizer, Tokenizer):
        return tokenizer._loaded
    if loaded := from_object(tokenizer):
        return loaded
    raise TokenizerError(f"expected a tokenizer from viz.load, not {type(tokenizer).__name__}")


def load(
    source: object, *, split: str | None = None, assume: Mapping[str, str] | None = None
) -> Tokenizer:
    """Load a bundled name, a path, an OpenAI model or encoding, or a Hub id, tried in that order.

    It also takes a `tokenizers` or Transformers object. `split` says how text is split, for a file
    that does not, and `assume` answers anything else that it leaves open: see docs/formats.md.
    """
    if isinstance(source, str | PathLike):
        return Tokenizer(loading.load(source, split=split, chosen=assume))
    loaded = source._loaded if isinstance(source, Tokenizer) else from_object(source)
    if loaded is None:
        raise TokenizerError(f"expected a name, a path or a Hub id, not {type(source).__name__}")
    if split or assume:
        raise TokenizerError("split and assume are for files, and this is already a tokenizer")
    return Tokenizer(loaded)


def loads(
    data: str | bytes, *, split: str | None = None, assume: Mapping[str, str] | None = None
) -> Tokenizer:
    """Load a tokenizer from the content of a file."""
    return Tokenizer(loading.loads(data, split=split, chosen=assume))
