"""What works differently in a file with `"version": "2.0"`, as `tokenizers` 1.0.0 writes them.

The ByteLevel and Metaspace pre-tokenizers are gone. Their prefix moves to a `piece_normalizer`,
their cutting to a Split, and the byte spelling to `model.byte_level`.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from viz.core import decoders, length, pre_tokenizers
from viz.core.added_tokens import AddedToken
from viz.core.aligned import Aligned, Edit
from viz.core.byte_alphabet import spell, unspell
from viz.core.characters import WHITESPACE
from viz.core.decoders import Decoder
from viz.core.detokenizer import Detokenizer
from viz.core.models.base import Model
from viz.core.normalizers import Normalizer
from viz.core.post_processors import Item, TemplateProcessing
from viz.core.runs import Run
from viz.core.spec import Spec

PRE_TOKENIZERS = {
    name: component
    for name, component in pre_tokenizers.PRE_TOKENIZERS.items()
    if name not in ("ByteLevel", "Metaspace")
}


class PieceNormalizer(Normalizer):
    """Runs once all the added tokens have been found, on each piece between them."""


class PrefixSpace(PieceNormalizer):
    about = "Puts a space in front of each piece that does not start with one."

    def normalize(self, piece: Aligned) -> Aligned:
        return piece if piece.text.startswith(" ") else piece.prepend(" ")


class Metaspace(PieceNormalizer):
    _SPACES = re.compile(f"[{WHITESPACE}]+")

    def configure(self, spec: Spec) -> None:
        self.marker = spec.character("replacement")
        self.scheme = spec.choice("prepend", ("always", "first", "never"))
        match = spec.choice("whitespace_match", ("only_space", "any_unicode"))
        self.collapses = match == "any_unicode"
        replaced = "run of whitespace" if self.collapses else "space"
        self.about = f"Writes each {replaced} as the marker {self.marker}."

    def normalize(self, piece: Aligned) -> Aligned:
        return self._marked(piece, self.scheme == "always")

    def normalize_first(self, piece: Aligned) -> Aligned:
        return self._marked(piece, self.scheme != "never")

    def _marked(self, piece: Aligned, prepend: bool) -> Aligned:
        text = piece.text
        if self.collapses:
            runs = (match.span() for match in self._SPACES.finditer(text))
            piece = piece.rewrite(
                # A run marks the word after it, if there is one and it has no marker yet.
                Edit(a, b, self.marker * (a > 0 and text[b : b + 1] not in ("", self.marker)))
                for a, b in runs
            )
        else:
            piece = piece.respell(text.replace(" ", self.marker))
        return piece.prepend(self.marker) if prepend and piece.text[:1] != self.marker else piece


PIECE_NORMALIZERS: dict[str, type[PieceNormalizer]] = {
    "Metaspace": Metaspace,
    "PrefixSpace": PrefixSpace,
}


def byte_level_stage() -> pre_tokenizers.ByteLevel:
    """`model.byte_level`, as the last pre-tokenizer."""
    settings = {"add_prefix_space": False, "use_regex": False}
    stage = pre_tokenizers.ByteLevel(Spec(settings), "ByteLevel")
    stage.spec = Spec({"byte_level": True}, "model.byte_level", "2.0")
    return stage


class Truncation(length.Truncation):
    """It keeps no overflow, so the stride means nothing, and with no room it cuts everything."""

    def configure(self, spec: Spec) -> None:
        super().configure(spec)
        self.stride = 0

    def truncate(self, runs: list[Run], reserved: int) -> list[Run]:
        return super().truncate(runs, min(reserved, self.max_length))


class Template(TemplateProcessing):
    """Its items give ids alone, so the tokens have to be looked up."""

    def __init__(self, spec: Spec, token_of: Callable[[int], str | None]) -> None:
        self._token_of = token_of
        super().__init__(spec, spec.choice("type", ("TemplateProcessing",)))

    def _item(self, item: Spec) -> Item:
        if "seq" in item.data:
            return "AB".index(item.choice("seq", ("A", "B"))), item.id("type_id", 0)
        ids = item.ids("ids")
        tokens = [self._token_of(token_id) or "" for token_id in ids]
        return Run.inserted(ids, tokens, item.id("type_id", 0))


class _Bytes(decoders.ByteLevel):
    @staticmethod
    def bytes_of(token: str) -> bytes:
        return b"".join([unspell(character) or character.encode() for character in token])


class IdDetokenizer(Detokenizer):
    """Special tokens are hidden by id. A byte-level model decodes itself, whatever the decoder."""

    def __init__(
        self,
        model: Model,
        added: Mapping[int, str],
        tokens: Iterable[AddedToken],
        listed: list[Decoder] | None,
        byte_level: bool,
    ) -> None:
        self._hidden = {token.id for token in tokens if token.special}
        self._spelled: Mapping[int, str] = added
        if byte_level:
            self._spelled = {
                token_id: spell(form.encode())
                for token_id, form in added.items()
                if token_id not in model.token_of
            }
            same = [decoder.spec for decoder in listed or () if decoder.name == "ByteLevel"]
            listed = [_Bytes(same[0] if same else byte_level_stage().spec, "ByteLevel")]
        special = (form for token_id, form in added.items() if token_id in self._hidden)
        super().__init__(model, added, special, listed)

    def _shown(self, token_id: int, skip_special_tokens: bool) -> str | None:
        if skip_special_tokens and token_id in self._hidden:
            return None
        return self._spelled.get(token_id, self._model.token_of.get(token_id))
