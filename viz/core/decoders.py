"""Decoders turn tokens back into text. Each maps a list of strings to another."""

import re
from collections.abc import Sequence
from itertools import groupby

from viz.core.aligned import Aligned
from viz.core.byte_alphabet import unspell
from viz.core.component import Component
from viz.core.limits import budget_for, current_budget
from viz.core.patterns import Pattern
from viz.core.pre_tokenizers import prepend_scheme
from viz.core.sentencepiece_rules import MARKER, SentencePieceRules
from viz.core.spec import Spec

# One entry for each token that came in. None marks a token that joined the one before it or was
# removed, so that the trace can still tell which part of the text each string stands for.
Decoded = Sequence[str | None]

BYTE_TOKEN = re.compile(r"<0x([0-9A-Fa-f]{2})>")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" writes one
_CLEANUPS = [
    *((f" {text}", text) for text in ".?!,"),
    (" ' ", "'"),
    (" n't", "n't"),
    (" 'm", "'m"),
    (" do not", " don't"),
    *((f" {text}", text) for text in ("'s", "'ve", "'re")),
]
_NEEDS_CLEANUP = re.compile("|".join(re.escape(old) for old, _ in _CLEANUPS))


class Decoder(Component):
    kind = "decoder"
    multiplies = False  # whether it can make a token many times as long

    def decode(self, tokens: list[str]) -> Decoded:
        raise NotImplementedError


def _joined(text: str, count: int) -> list[str | None]:
    return [text, *[None] * (count - 1)]


def _bytes_of(byte_tokens: list[str]) -> bytes:
    return bytes(int(token[3:5], 16) for token in byte_tokens)


def _clean_up(text: str) -> str:
    if not _NEEDS_CLEANUP.search(text):
        return text
    for old, new in _CLEANUPS:
        text = text.replace(old, new)
    return text


class ByteLevel(Decoder):
    about = "Turns the tokens back into bytes, and reads those as UTF-8."

    @staticmethod
    def bytes_of(token: str) -> bytes:
        return unspell(token) or token.encode()

    def decode(self, tokens: list[str]) -> Decoded:
        data = unspell("".join(tokens))
        if data is None:
            spelled = {token: self.bytes_of(token) for token in set(tokens)}
            data = b"".join([spelled[token] for token in tokens])
        return _joined(data.decode(errors="replace"), len(tokens))


class ByteFallback(Decoder):
    about = "Reads each run of byte tokens, such as <0xC3>, as UTF-8."

    def decode(self, tokens: list[str]) -> Decoded:
        decoded: list[str | None] = []
        for are_bytes, group in groupby(tokens, key=lambda t: bool(BYTE_TOKEN.fullmatch(t))):
            run = list(group)
            if not are_bytes:
                decoded += run
                continue
            try:
                decoded += _joined(_bytes_of(run).decode(), len(run))
            except UnicodeDecodeError:
                decoded += ["\ufffd"] * len(run)
        return decoded


class Fuse(Decoder):
    about = "Joins all the tokens, with nothing between them."

    def decode(self, tokens: list[str]) -> Decoded:
        return _joined("".join(tokens), len(tokens))


class Metaspace(Decoder):
    def configure(self, spec: Spec) -> None:
        self.marker = spec.character("replacement")
        self.in_first_token = " " if prepend_scheme(spec) == "never" else ""
        self.about = f"Turns each marker {self.marker} back into a space."

    def decode(self, tokens: list[str]) -> Decoded:
        return [
            token.replace(self.marker, " " if index else self.in_first_token)
            for index, token in enumerate(tokens)
        ]


class WordPiece(Decoder):
    about = "Glues continuing pieces to the one before, and puts a space before the others."

    def configure(self, spec: Spec) -> None:
        self.prefix = spec.get("prefix", str)
        self.cleanup = spec.get("cleanup", bool)

    def decode(self, tokens: list[str]) -> Decoded:
        spaced = tokens[:1] + [
            token.removeprefix(self.prefix) if token.startswith(self.prefix) else " " + token
            for token in tokens[1:]
        ]
        if not self.cleanup:
            return spaced
        cleaned = {token: _clean_up(token) for token in set(spaced)}
        return [cleaned[token] for token in spaced]


class BPEDecoder(Decoder):
    about = "Turns each end-of-word suffix into a space."

    def configure(self, spec: Spec) -> None:
        self.suffix = spec.get("suffix", str)
        self.multiplies = not self.suffix

    def decode(self, tokens: list[str]) -> Decoded:
        return [
            token.replace(self.suffix, " " if count < len(tokens) else "")
            for count, token in enumerate(tokens, 1)
        ]


class CTC(Decoder):
    about = "Collapses repeated tokens and removes the blank, as speech models need."

    def configure(self, spec: Spec) -> None:
        self.blank = spec.get("pad_token", str)
        self.delimiter = spec.get("word_delimiter_token", str)
        self.cleanup = spec.get("cleanup", bool)
        self.multiplies = not self.delimiter

    def decode(self, tokens: list[str]) -> Decoded:
        decoded: list[str | None] = []
        for token, repeats in groupby(tokens):
            text = token.replace(self.blank, "")
            if self.cleanup:
                text = _clean_up(text).replace(self.delimiter, " ")
            decoded += [text or None, *[None] * (len(list(repeats)) - 1)]
        return decoded


class Replace(Decoder):
    about = "Replaces every match of a pattern in each token with fixed text."
    multiplies = True

    def configure(self, spec: Spec) -> None:
        self.pattern = Pattern(spec.child("pattern"))
        self.content = spec.get("content", str)

    def decode(self, tokens: list[str]) -> Decoded:
        budget = current_budget()
        growth = 0
        matches = {token: self.pattern.find(token) for token in set(tokens)}
        decoded = []
        for token in tokens:
            growth += sum(len(self.content) - (end - start) for start, end in matches[token])
            budget.check_growth(growth)
            edges = [0, *(edge for match in matches[token] for edge in match), len(token)]
            kept = (token[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            decoded.append(self.content.join(kept))
        return decoded


class Strip(Decoder):
    about = "Removes a chosen character from the ends of each token."

    def configure(self, spec: Spec) -> None:
        self.character = spec.character("content")
        self.start = spec.count("start")
        self.stop = spec.count("stop")

    def decode(self, tokens: list[str]) -> Decoded:
        return [self._strip(token) for token in tokens]

    def _strip(self, token: str) -> str:
        leading = min(self.start, len(token) - len(token.lstrip(self.character)))
        trailing = min(self.stop, len(token) - len(token.rstrip(self.character)))
        return token[leading : len(token) - trailing]


class SentencePiece(Decoder):
    def configure(self, spec: Spec) -> None:
        self.unk_token = spec.optional("unk_token", str)
        self.unk_surface = spec.affix("unk_surface", "")
        self.byte_fallback = spec.get("byte_fallback", bool, False)
        # Which tokens lose their leading marker, for as long as no text has come out.
        self.strip = spec.choice("strip", ("none", "first", "all"))
        self.about = f"Turns each marker {MARKER} back into a space"
        self.about += ", and reads byte tokens as UTF-8." if self.byte_fallback else "."

    def decode(self, tokens: list[str]) -> Decoded:
        decoded: list[str | None] = []
        at_start = self.strip != "none"
        for are_bytes, group in groupby(tokens, key=self._is_byte):
            run = list(group)
            if are_bytes:
                text = _bytes_of(run).decode(errors="surrogateescape")
                decoded += _joined(_STRAY_BYTE.sub("\ufffd", text), len(run))
                at_start = False
                continue
            for token in run:
                text = token.removeprefix(MARKER) if at_start else token
                text = self.unk_surface if token == self.unk_token else text.replace(MARKER, " ")
                decoded.append(text)
                if text or (self.strip == "first" and token.startswith(MARKER)):
                    at_start = False
        return decoded

    def _is_byte(self, token: str) -> bool:
        return self.byte_fallback and bool(BYTE_TOKEN.fullmatch(token))


class Denormalizer(Decoder):
    multiplies = True

    def configure(self, spec: Spec) -> None:
        self.rules = SentencePieceRules(spec)
        self.about = f"SentencePiece's last pass over the joined text: {self.rules.summary()}."

    def decode(self, tokens: list[str]) -> Decoded:
        text = "".join(tokens)
        with budget_for(len(text)):
            return _joined(text and self.rules.apply(Aligned(text)).text, len(tokens))


DECODERS: dict[str, type[Decoder]] = {
    "BPEDecoder": BPEDecoder,
    "ByteFallback": ByteFallback,
    "ByteLevel": ByteLevel,
    "CTC": CTC,
    "Denormalizer": Denormalizer,
    "Fuse": Fuse,
    "Metaspace": Metaspace,
    "Replace": Replace,
    "SentencePiece": SentencePiece,
    "Strip": Strip,
    "WordPiece": WordPiece,
}
