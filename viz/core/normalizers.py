"""Normalizers rewrite the text before it is split."""

import re
import unicodedata
from collections.abc import Callable
from typing import ClassVar, cast

from viz.core import unicode_forms
from viz.core.aligned import Aligned, Edit
from viz.core.byte_alphabet import spell_piece
from viz.core.characters import WHITESPACE
from viz.core.charsmap import read_charsmap, refusing_broken
from viz.core.component import Component
from viz.core.patterns import Pattern
from viz.core.sentencepiece_rules import MARKER, SentencePieceRules
from viz.core.spec import Spec


class Normalizer(Component):
    kind = "normalizer"
    space_marker = ""  # what it writes for a space, such as ▁

    def normalize(self, piece: Aligned) -> Aligned:
        raise NotImplementedError

    def normalize_first(self, piece: Aligned) -> Aligned:
        """The same for the piece that opens the text."""
        return self.normalize(piece)


def _map_characters(piece: Aligned, replacement: Callable[[str], str]) -> Aligned:
    """Replace each character on its own, working each distinct one out once."""
    changes = {old: replacement(old) for old in set(piece.text)}
    # `translate` is slow on a character that its table lacks, so the table has them all.
    swaps = {ord(old): new if len(new) == 1 else old for old, new in changes.items()}
    has_swaps = any(chr(old) != new for old, new in swaps.items())
    swapped = piece.respell(piece.text.translate(swaps)) if has_swaps else piece
    resized = {old: new for old, new in changes.items() if len(new) != 1}
    if not resized:
        return swapped
    return swapped.rewrite(
        Edit(index, index + 1, resized[old])
        for index, old in enumerate(piece.text)
        if old in resized
    )


class UnicodeForm(Normalizer):
    def configure(self, spec: Spec) -> None:
        self.form = cast(unicode_forms.Form, self.name)
        accents = (
            "joins letters and their accents into single characters"
            if self.form.endswith("C")
            else "splits accented letters into a letter and its marks"
        )
        if "K" in self.form:
            self.about = f"Turns variants such as ﬁ and ² into plain characters, and {accents}."
        else:
            self.about = f"{accents.capitalize()}."

    def normalize(self, piece: Aligned) -> Aligned:
        return unicode_forms.normalize(self.form, piece)


class Lowercase(Normalizer):
    about = "Turns capital letters into small ones."

    def normalize(self, piece: Aligned) -> Aligned:
        return _map_characters(piece, str.lower)


class Strip(Normalizer):
    about = "Removes whitespace from the ends of the text."
    telltale_keys = ("strip_left", "strip_right")

    def configure(self, spec: Spec) -> None:
        self.left = spec.get("strip_left", bool)
        self.right = spec.get("strip_right", bool)

    def normalize(self, piece: Aligned) -> Aligned:
        length = len(piece.text)
        start = length - len(piece.text.lstrip(WHITESPACE)) if self.left else 0
        end = max(start, len(piece.text.rstrip(WHITESPACE))) if self.right else length
        return piece.rewrite(Edit(a, b, "") for a, b in [(0, start), (end, length)] if a < b)


class StripAccents(Normalizer):
    about = "Removes combining marks, such as accents that stand apart from their letter."

    def normalize(self, piece: Aligned) -> Aligned:
        return _map_characters(piece, lambda c: "" if unicodedata.category(c)[0] == "M" else c)


class Replace(Normalizer):
    about = "Replaces every match of a pattern with fixed text."
    telltale_keys = ("pattern", "content")

    def configure(self, spec: Spec) -> None:
        self.pattern = Pattern(spec.child("pattern"))
        self.content = spec.get("content", str)
        if self.pattern.literal == " " and self.content == MARKER:
            self.space_marker = MARKER

    def normalize(self, piece: Aligned) -> Aligned:
        # All of the new text takes the offsets of the match's last character.
        size = len(self.content)
        literal = self.pattern.literal
        if literal and len(literal) == size == 1:
            return piece.respell(piece.text.replace(literal, self.content))
        return piece.rewrite(
            Edit(
                start,
                end,
                self.content,
                None if end - start == 1 else [(end - 1, start, end)] * size,
            )
            for start, end in self.pattern.find(piece.text)
        )


class Prepend(Normalizer):
    about = "Puts a fixed marker in front of the text."
    telltale_keys = ("prepend",)

    def configure(self, spec: Spec) -> None:
        self.prefix = spec.get("prepend", str)

    def normalize(self, piece: Aligned) -> Aligned:
        return piece.prepend(self.prefix)


class BertNormalizer(Normalizer):
    telltale_keys: ClassVar[tuple[str, ...]] = ("clean_text", "handle_chinese_chars", "lowercase")
    _CHINESE = re.compile(
        "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002b81f"
        "\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
    )

    def configure(self, spec: Spec) -> None:
        self.clean = spec.get("clean_text", bool)
        self.pad_chinese = spec.get("handle_chinese_chars", bool)
        self.lowercase = spec.get("lowercase", bool)
        self.strip_accents = spec.get("strip_accents", bool, self.lowercase)
        jobs = {
            "removes control characters": self.clean,
            "puts spaces round Chinese characters": self.pad_chinese,
            "strips accents": self.strip_accents,
            "lower-cases": self.lowercase,
        }
        done = ", ".join(job for job, wanted in jobs.items() if wanted)
        self.about = f"BERT's clean-up: {done or 'every part of it is switched off'}."

    def normalize(self, piece: Aligned) -> Aligned:
        if piece.text.isascii() and piece.text.isprintable():  # most English: only case applies
            return piece.respell(piece.text.lower()) if self.lowercase else piece
        if self.clean:
            piece = _map_characters(piece, self._cleaned)
        if self.pad_chinese:
            piece = piece.rewrite(
                Edit(start, end, f" {match[0]} ", [(start, start, end)] * 3)
                for match in self._CHINESE.finditer(piece.text)
                for start, end in [match.span()]
            )
        if self.strip_accents:
            piece = unicode_forms.normalize("NFD", piece)
            piece = _map_characters(piece, lambda c: "" if unicodedata.category(c) == "Mn" else c)
        return _map_characters(piece, str.lower) if self.lowercase else piece

    @staticmethod
    def _cleaned(character: str) -> str:
        if character in "\t\n\r":
            return " "
        if character == "\ufffd" or unicodedata.category(character) in ("Cc", "Cf", "Co"):
            return ""
        return " " if character in WHITESPACE else character


class LlamaCppBert(BertNormalizer):
    """llama.cpp's version, which keeps only the first character of any that it decomposes."""

    telltale_keys = ()

    def normalize(self, piece: Aligned) -> Aligned:
        return _map_characters(piece, self._normalized)

    def _normalized(self, character: str) -> str:
        if self.strip_accents:
            character = unicodedata.normalize("NFD", character)[0]
        category = unicodedata.category(character)
        if character in WHITESPACE:
            return " "
        if character == "\ufffd" or category in ("Cc", "Cf", "Co"):
            return ""
        if self.strip_accents and category[0] == "M":
            return ""
        if self._CHINESE.match(character):
            return f" {character} "
        return character.lower()[0] if self.lowercase else character


class Nmt(Normalizer):
    about = "Removes control characters and turns unusual spaces into plain ones."
    _DELETED = frozenset(map(chr, [*range(0x01, 0x09), 0x0B, *range(0x0E, 0x20), 0x7F, 0x8F, 0x9F]))
    _SPACES = "\t\n\x0c\r\u1680\u200b\u200c\u200d\u200e\u200f\u2028\u2029\u2581\ufeff\ufffd"

    def normalize(self, piece: Aligned) -> Aligned:
        return _map_characters(
            piece, lambda c: "" if c in self._DELETED else " " if c in self._SPACES else c
        )


class Precompiled(Normalizer):
    about = "Applies SentencePiece's table of replacements, which is usually close to NFKC."
    telltale_keys = ("precompiled_charsmap",)

    def configure(self, spec: Spec) -> None:
        self.charsmap = read_charsmap(spec)

    def normalize(self, piece: Aligned) -> Aligned:
        with refusing_broken(self.spec):
            return piece.rewrite(self.charsmap.edits(piece.text))


class SentencePiece(Normalizer):
    def configure(self, spec: Spec) -> None:
        self.rules = SentencePieceRules(spec)
        self.space_marker = MARKER if self.rules.space == MARKER else ""
        self.about = f"SentencePiece's clean-up: {self.rules.summary()}."

    def normalize(self, piece: Aligned) -> Aligned:
        return self.rules.apply(piece)


class ByteLevel(Normalizer):
    about = "Writes each UTF-8 byte as one printable character, so that a space becomes Ġ."

    def normalize(self, piece: Aligned) -> Aligned:
        return spell_piece(piece)


NORMALIZERS: dict[str, type[Normalizer]] = {
    "BertNormalizer": BertNormalizer,
    "ByteLevel": ByteLevel,
    "LlamaCppBert": LlamaCppBert,
    "Lowercase": Lowercase,
    "NFC": UnicodeForm,
    "NFD": UnicodeForm,
    "NFKC": UnicodeForm,
    "NFKD": UnicodeForm,
    "Nmt": Nmt,
    "Precompiled": Precompiled,
    "Prepend": Prepend,
    "Replace": Replace,
    "SentencePiece": SentencePiece,
    "Strip": Strip,
    "StripAccents": StripAccents,
}
