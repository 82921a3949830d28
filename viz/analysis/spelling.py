"""What a tokenizer's tokens mean, behind the way that its file spells them.

`Ġthe`, `▁the` and BERT's `the` can all mean " the"; `<0xC3>` and `Ã` can mean the same byte.
"""

from typing import NamedTuple

from viz.core import decoders, normalizers, pre_tokenizers, version2
from viz.core.byte_alphabet import unspell
from viz.core.component import Component
from viz.core.models.base import Model
from viz.core.pipeline import Pipeline


class Spelling(NamedTuple):
    byte_level: bool = False
    space_marker: str = ""  # such as ▁
    byte_tokens: bool = False  # whether `<0xC3>` is a byte
    prefix: str = ""  # on pieces that continue a word, such as ##
    suffix: str = ""  # on pieces that end a word, such as </w>

    def after(self, stage: Component) -> "Spelling":
        """The spelling once text has passed through one more stage."""
        if isinstance(stage, normalizers.ByteLevel | pre_tokenizers.ByteLevel):
            return self._replace(byte_level=True)
        if isinstance(stage, pre_tokenizers.Metaspace | version2.Metaspace):
            return self._replace(space_marker=stage.marker)
        if isinstance(stage, normalizers.Normalizer) and stage.space_marker:
            return self._replace(space_marker=stage.space_marker)
        if isinstance(stage, Model):
            return self._replace(
                byte_tokens=stage.byte_fallback, prefix=stage.prefix, suffix=stage.suffix
            )
        return self

    def parts(self, token: str) -> tuple[str, bytes, str]:
        """The token's prefix marker, the bytes that it stands for, and its suffix marker."""
        if self.byte_tokens and (byte := decoders.BYTE_TOKEN.fullmatch(token)):
            return "", bytes.fromhex(byte[1]), ""
        prefix = self.prefix if token.startswith(self.prefix) and token != self.prefix else ""
        token = token[len(prefix) :]
        suffix = self.suffix if token.endswith(self.suffix) and token != self.suffix else ""
        token = token.removesuffix(suffix)
        data = (self.byte_level and unspell(token)) or token.encode()
        if self.space_marker:
            data = data.replace(self.space_marker.encode(), b" ")
        return prefix, data, suffix

    def bytes_of(self, token: str) -> bytes:
        return self.parts(token)[1]


def spelling_of(pipeline: Pipeline) -> Spelling:
    """How the model's vocabulary is spelled. Added tokens are always spelled as plain text."""
    spelling = Spelling()
    for stage in (*pipeline.normalizers, *pipeline.pre_tokenizers, pipeline.model):
        spelling = spelling.after(stage)
    return spelling
