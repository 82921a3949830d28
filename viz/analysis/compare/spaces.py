"""Whether a tokenizer treats each run of text between spaces on its own.

Most do. A line's tokens are then those of its words, one after the other, and a corpus costs only
as much as its distinct words. The rules here admit only components that are known to allow this.
"""

import re
from functools import lru_cache

from viz.core.aligned import Aligned
from viz.core.component import Component
from viz.core.limits import budget_for
from viz.core.pipeline import Pipeline

_SPACE_MARKER = "▁"
_LOCAL_NORMALIZERS = (
    *("NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents", "Strip"),
    *("BertNormalizer", "Nmt", "Precompiled"),
)
_LOCAL_DECODERS = ("ByteLevel", "Metaspace", "WordPiece")

# The shape of the split patterns that descend from GPT-2's. Each alternative is either whitespace
# alone, or one optional leading character and then things that cannot match a space.
_LEAD = r"(?: \?|\[\^\\r\\n\\p\{L\}\\p\{N\}\]\?\+?)"
_LETTERS = r"\\p\{[LMN][a-z]?\}"
_NO_SPACE = (
    rf"(?:{_LETTERS}|\[(?:{_LETTERS}|\\[rn]|/)+\]|\[\^\\s(?:{_LETTERS}|\\[rn])+\]"
    r"|\(\?i?:[a-zA-Z'|\[\]]+\)|['a-z])(?:\{1,\d\})?[+*?]{0,2}"
)
_WHITESPACE = r"\\s[+*]{0,2}(?:\(\?!\\S\)|\$|\\z|\[\\r\\n\]\+?)?"
_GPT_PATTERN = re.compile(rf"(?:(?:{_WHITESPACE}|{_LEAD}?(?:{_NO_SPACE})+)\|)+\\s\+?")


def normalized(pipeline: Pipeline, text: str) -> str:
    piece = Aligned(text)
    with budget_for(len(text)):
        for normalizer in pipeline.normalizers:
            with normalizer.running():
                piece = normalizer.normalize(piece)
    return piece.text


class SpaceRule:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._stays_visible = lru_cache(maxsize=50_000)(self._probe)

    def holds(self) -> bool:
        """Whether a line can be cut before any space that follows a word that `ends_plainly`."""
        pipeline = self._pipeline
        decoders = [decoder.name for decoder in pipeline.decoders or ()]
        cutters = [stage for stage in pipeline.pre_tokenizers if not _only_isolates(stage)]
        return (
            pipeline.version == "1.0"
            and not pipeline.model.uses_context
            and bool(cutters)
            and _cuts_at_spaces(cutters[0])
            and all(self._is_local(stage) for stage in pipeline.normalizers)
            and (pipeline.decoders is None or decoders in [[name] for name in _LOCAL_DECODERS])
            and not any(
                self._may_span_a_space(t.content, t.single_word) for t in pipeline.added_tokens
            )
        )

    def ends_plainly(self, word: str) -> bool:
        """False if the word's end might become whitespace, and so run into the next space."""
        # Precompiled may replace a character together with up to two marks after it.
        return word[-1:] not in ("", " ") and all(
            map(self._stays_visible, word[-3:].replace(" ", ""))
        )

    def _probe(self, character: str) -> bool:
        before, space, after = normalized(self._pipeline, character + " a").rpartition(" ")
        last = before[-1:]
        return (space, after) == (" ", "a") and bool(last.strip()) and last != _SPACE_MARKER

    def _is_local(self, normalizer: Component) -> bool:
        if normalizer.name != "Replace":
            return normalizer.name in _LOCAL_NORMALIZERS
        pattern, content = normalizer.spec.data["pattern"], normalizer.spec.data["content"]
        if pattern == {"Regex": " {2,}"}:
            return content == " " or (content == _SPACE_MARKER and self._cuts_at_marker())
        # A short replacement of text by text, such as `` by ".
        return all(
            re.fullmatch(rf"[^\s{_SPACE_MARKER}]+", part)
            for part in (pattern.get("String", ""), content)
        )

    def _cuts_at_marker(self) -> bool:
        stages = self._pipeline.pre_tokenizers
        return (
            [stage.name for stage in stages] in (["Metaspace"], ["WhitespaceSplit", "Metaspace"])
            and _cuts_at_spaces(stages[-1])
            and stages[-1].spec.data["replacement"] == _SPACE_MARKER
        )

    def _may_span_a_space(self, token: str, single_word: bool) -> bool:
        pattern = rf"\s|{_SPACE_MARKER}" if single_word else rf"\S[\s{_SPACE_MARKER}]"
        return any(re.search(pattern, form) for form in (token, normalized(self._pipeline, token)))


def _only_isolates(stage: Component) -> bool:
    isolating = stage.spec.data.get("behavior", "Isolated") == "Isolated"
    return stage.name == "Digits" or (stage.name == "Punctuation" and isolating)


def _cuts_at_spaces(stage: Component) -> bool:
    settings = stage.spec.data
    if stage.name == "Split":
        keeps_matches = (settings.get("behavior"), bool(settings.get("invert"))) in (
            ("Isolated", False),
            ("Removed", True),
        )
        return keeps_matches and bool(_GPT_PATTERN.fullmatch(settings["pattern"].get("Regex", "")))
    if stage.name == "ByteLevel":
        return settings.get("use_regex") is not False
    if stage.name == "Metaspace":
        return settings.get("split") is not False
    return stage.name in ("Whitespace", "WhitespaceSplit", "BertPreTokenizer")
