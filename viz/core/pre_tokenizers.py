"""Pre-tokenizers cut the text into words. No token ever crosses a cut."""

import re
from functools import partial
from itertools import pairwise

import regex

from viz.core.aligned import Aligned, Span
from viz.core.byte_alphabet import spell, spell_pieces
from viz.core.characters import script_of
from viz.core.component import Component
from viz.core.patterns import Pattern, spans_of, texts_of
from viz.core.pieces import Pieces
from viz.core.spec import Spec
from viz.core.splitting import BEHAVIORS, split_ranges

GPT2_WORDS = regex.compile(
    r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
)
_PUNCTUATION = r"\p{P}!-/:-@\[-`{-~"  # with every ASCII symbol


class PreTokenizer(Component):
    kind = "pre_tokenizer"
    needs_offsets = False  # whether it matters where in the text a piece stands

    def split(self, pieces: Pieces, opening: int) -> Pieces:
        """Split all but the added tokens. The text's first character has the offset `opening`."""
        raise NotImplementedError

    def words(self, text: str) -> list[str]:
        """The texts that `split` makes of a piece, for totals, which need no alignment."""
        return self.split(Pieces.of([Aligned(text)]), 0).texts

    def parts(self, text: str) -> list[str]:
        """The same as `words`, but leaving to `spelling` what can be done once for each word."""
        return self.words(text)

    def spelling(self, part: str) -> str:
        return part


class _Cutter(PreTokenizer):
    """It only cuts, and changes no character."""

    def ranges(self, text: str) -> list[Span]:
        raise NotImplementedError

    def words(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.ranges(text) if start < end]

    def split(self, pieces: Pieces, opening: int) -> Pieces:
        return pieces.cut(self.ranges)


class _KeepsMatches(_Cutter):
    """The matches of `word` are the words, and the text between them is removed."""

    word: "re.Pattern[str] | regex.Pattern[str]"

    def ranges(self, text: str) -> list[Span]:
        return spans_of(self.word, text)

    def words(self, text: str) -> list[str]:
        return texts_of(self.word, text)


class Whitespace(_KeepsMatches):
    about = "Keeps runs of letters and digits, and runs of punctuation, and removes the whitespace."
    word = regex.compile(r"\w+|[^\w\s]+")


class WhitespaceSplit(_KeepsMatches):
    about = "Cuts at whitespace and removes it."
    word = regex.compile(r"\S+")


class BertPreTokenizer(_KeepsMatches):
    about = "Cuts at whitespace and removes it, and makes each punctuation mark a word."
    word = regex.compile(rf"[^\s{_PUNCTUATION}]+|\S")


class CharDelimiterSplit(_KeepsMatches):
    about = "Cuts at one chosen character and removes it."

    def configure(self, spec: Spec) -> None:
        self.word = re.compile(f"[^{re.escape(spec.character('delimiter'))}]+")


class _Delimited(_Cutter):
    """The matches of `delimiter` are treated as `behavior` says."""

    delimiter: "regex.Pattern[str]"
    behavior: str

    def ranges(self, text: str) -> list[Span]:
        return split_ranges(len(text), spans_of(self.delimiter, text), self.behavior)


class Punctuation(_Delimited):
    delimiter = regex.compile(f"[{_PUNCTUATION}]")

    def configure(self, spec: Spec) -> None:
        self.behavior = spec.choice("behavior", BEHAVIORS, "Isolated")
        self.about = f"Looks for punctuation marks and {BEHAVIORS[self.behavior]}."


class Digits(_Delimited):
    delimiter = regex.compile(r"\p{N}")

    def configure(self, spec: Spec) -> None:
        single = spec.get("individual_digits", bool)
        self.behavior = "Isolated" if single else "Contiguous"
        self.about = f"Makes each {'digit' if single else 'run of digits'} a word of its own."


class Split(_Cutter):
    def configure(self, spec: Spec) -> None:
        self.pattern = Pattern(spec.child("pattern"))
        self.behavior = spec.choice("behavior", BEHAVIORS, "Isolated")
        self.invert = spec.get("invert", bool, False)
        sought = "the text between the matches of a pattern" if self.invert else "a pattern"
        self.about = f"Looks for {sought} and {BEHAVIORS[self.behavior]}."

    def ranges(self, text: str) -> list[Span]:
        matches = self.pattern.find(text)
        return split_ranges(len(text), matches, self.behavior, self.invert)


class MarkerSplit(_Cutter):
    """For a model that is made to read the whole text at once. These cuts change no token."""

    def configure(self, spec: Spec) -> None:
        marker = spec.character("marker")
        ends_word = spec.get("ends_word", bool, False)
        # Some token holds one of these characters right beside the marker, so no cut goes there.
        joined = re.escape(spec.get("joined_to", str, ""))
        others = f"[^{joined}]" if joined else "."
        before, after = (re.escape(marker), others) if ends_word else (others, re.escape(marker))
        self._cuts = re.compile(f"{before}(?={after})", re.DOTALL)
        self.about = (
            f"Cuts {'after' if ends_word else 'before'} each {marker.strip() or 'space'} that no "
            "token could reach across, to show the text word by word. It changes no token."
        )

    def ranges(self, text: str) -> list[Span]:
        return list(pairwise([0, *map(re.Match.end, self._cuts.finditer(text)), len(text)]))


class FixedLength(_Cutter):
    def configure(self, spec: Spec) -> None:
        self.length = spec.count("length", 5, least=1)
        self.about = f"Cuts the text into words of {self.length} characters."

    def ranges(self, text: str) -> list[Span]:
        starts = range(0, len(text), self.length)
        return [(start, min(start + self.length, len(text))) for start in starts]


class UnicodeScripts(_Cutter):
    about = "Cuts wherever the writing system changes."

    def ranges(self, text: str) -> list[Span]:
        cuts = []
        current = None
        for index, character in enumerate(text):
            script = script_of(character)
            if script in ("Hiragana", "Katakana") or character == "ー":
                script = "Han"
            if character != " " and script not in (current, "Unknown"):
                cuts.append(index)
                current = script
        return list(pairwise([*cuts, len(text)]))


class ByteLevel(PreTokenizer):
    def configure(self, spec: Spec) -> None:
        self.add_prefix_space = spec.get("add_prefix_space", bool)
        self.use_regex = spec.get("use_regex", bool, True)
        self.about = (
            "Cuts the text into words, each with its leading space, and spells the text in bytes."
            if self.use_regex
            else "Spells the text in bytes."
        )

    def split(self, pieces: Pieces, opening: int) -> Pieces:
        if self.add_prefix_space:
            pieces = pieces.prepend(" ", pieces.where(lambda text: not text.startswith(" ")))
        if self.use_regex:
            pieces = pieces.divide(partial(texts_of, GPT2_WORDS))
        return spell_pieces(pieces)

    def words(self, text: str) -> list[str]:
        return list(map(self.spelling, self.parts(text)))

    def parts(self, text: str) -> list[str]:
        if self.add_prefix_space and not text.startswith(" "):
            text = " " + text
        return texts_of(GPT2_WORDS, text) if self.use_regex else [text]

    def spelling(self, part: str) -> str:
        return spell(part.encode())


def prepend_scheme(spec: Spec) -> str:
    """When a Metaspace pre-tokenizer adds its marker in front, and its decoder takes it away."""
    scheme = spec.choice("prepend_scheme", ("always", "first", "never"), "always")
    if not spec.get("add_prefix_space", bool, True) and scheme != "never":
        raise spec.refuse(f"false contradicts the prepend_scheme {scheme!r}", "add_prefix_space")
    return scheme


class Metaspace(PreTokenizer):
    def configure(self, spec: Spec) -> None:
        self.marker = spec.character("replacement")
        self.scheme = prepend_scheme(spec)
        self.needs_offsets = self.scheme == "first"
        self.splits = spec.get("split", bool, True)
        marker = re.escape(self.marker)
        self._words = re.compile(f"{marker}[^{marker}]*|[^{marker}]+")
        cuts = ", and starts a new word at each marker" if self.splits else ""
        self.about = f"Writes each space as the marker {self.marker}{cuts}."

    def split(self, pieces: Pieces, opening: int) -> Pieces:
        pieces = pieces.respell({text: text.replace(" ", self.marker) for text in pieces.words()})
        if self.scheme != "never":
            unmarked = pieces.where(lambda text: not text.startswith(self.marker))
            if self.scheme == "first":
                unmarked = [index for index in unmarked if pieces.starts[index] <= opening]
            pieces = pieces.prepend(self.marker, unmarked)
        return pieces.divide(self._words.findall) if self.splits else pieces

    def words(self, text: str) -> list[str]:
        text = text.replace(" ", self.marker)
        if self.scheme != "never" and not text.startswith(self.marker):
            text = self.marker + text
        return texts_of(self._words, text) if self.splits else [text]


PRE_TOKENIZERS: dict[str, type[PreTokenizer]] = {
    "BertPreTokenizer": BertPreTokenizer,
    "ByteLevel": ByteLevel,
    "CharDelimiterSplit": CharDelimiterSplit,
    "Digits": Digits,
    "FixedLength": FixedLength,
    "MarkerSplit": MarkerSplit,
    "Metaspace": Metaspace,
    "Punctuation": Punctuation,
    "Split": Split,
    "UnicodeScripts": UnicodeScripts,
    "Whitespace": Whitespace,
    "WhitespaceSplit": WhitespaceSplit,
}
