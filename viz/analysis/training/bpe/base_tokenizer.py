"""The tokenizer that is being extended: its words, the merges that it can take, and its file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from viz.analysis.spelling import spelling_of
from viz.analysis.summary import embedding_rows
from viz.analysis.training.pairs import Pair
from viz.core.decoders import BYTE_TOKEN
from viz.core.pipeline import Pipeline
from viz.core.spec import Document

_FEW_ACROSS_WORDS = 0.01  # as a share of the vocabulary


class BaseTokenizer:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self.model = model = pipeline.model
        self._added = {token.content: token.id for token in pipeline.added_tokens}
        self.rows = embedding_rows(pipeline)
        self._byte_tokens = set(filter(BYTE_TOKEN.fullmatch, model.vocab))
        # These stand for something other than their own text, so cannot be part of a longer token.
        special = (token.content for token in pipeline.added_tokens if token.special)
        self._never_merged = {model.unk_token, *special}
        if model.byte_fallback:
            self._never_merged |= self._byte_tokens
        self._word_pattern = self._pattern_of_words()
        self._verdicts: dict[Pair, bool] = {}

    def words(self, text: str) -> list[str]:
        words = self._pipeline.words(text)
        if self._word_pattern is None:
            return words
        return [part for word in words for part in self._word_pattern.findall(word)]

    def _pattern_of_words(self) -> re.Pattern[str] | None:
        """Llama 2 and its kin hand the model whole lines, but were trained on single words."""
        marker, model = re.escape(spelling_of(self._pipeline).space_marker), self.model
        if not marker or model.prefix or model.suffix or model.ignore_merges:
            return None
        across = sum(map(bool, map(re.compile(f"[^{marker}]{marker}").search, model.vocab)))
        if across > _FEW_ACROSS_WORDS * len(model.vocab):
            return None
        return re.compile(f"{marker}*[^{marker}]+|{marker}+")

    def spelled_in_bytes(self, words: Counter[str]) -> Counter[str]:
        """The characters that fall back to several byte tokens, and could have one of their own."""
        model = self.model
        if not model.byte_fallback or model.prefix or model.suffix:
            return Counter()
        byte_ids = set(self.ids(self._byte_tokens))
        if any(rule.left in byte_ids or rule.right in byte_ids for rule in model.merges):
            return Counter()  # the file merges bytes, which may take fewer tokens
        unlisted = set("".join(words)) - model.vocab.keys() - self._added.keys()
        missing = {
            character for character in unlisted if len(model.byte_tokens(character) or ()) > 1
        }
        counts: Counter[str] = Counter()
        for word, count in words.items():
            for character in filter(missing.__contains__, word):
                counts[character] += count
        return counts

    def ids(self, tokens: Iterable[str]) -> tuple[int, ...]:
        return tuple(self.model.vocab[token] for token in tokens)

    def join(self, pair: Pair) -> str:
        return pair[0] + pair[1][len(self.model.prefix) :]

    def may_merge(self, pair: Pair) -> bool:
        """Whether the pair makes a new token, which decodes as its two parts do."""
        if pair not in self._verdicts:
            token = self.join(pair)
            self._verdicts[pair] = (
                self._never_merged.isdisjoint(pair)
                and token not in self.model.vocab
                and token not in self._added
                and not self._spells_a_marker(pair)
                and self._decodes_alike(pair, token)
            )
        return self._verdicts[pair]

    def _spells_a_marker(self, pair: Pair) -> bool:
        """Plain text can spell `##` or `</w>`, and the token would then be taken for another."""
        left, right = pair
        token, prefix, suffix = self.join(pair), self.model.prefix, self.model.suffix
        starts_alike = token.startswith(prefix) == left.startswith(prefix)
        return not (starts_alike and token.endswith(suffix) == right.endswith(suffix))

    def _decodes_alike(self, pair: Pair, token: str) -> bool:
        """Decoders treat the first and the last token apart, so it is tried alone and inside."""
        if not self._pipeline.decoders:
            return True  # the tokens are only written out, with spaces between them
        left, right = pair
        decode = self._pipeline.detokenizer.decode_tokens
        alone = decode([left, right]) == decode([token])
        return alone and decode([left, left, right, right]) == decode([left, token, right])

    def document_with(self, tokens: Sequence[str], merges: Sequence[Pair]) -> Document:
        """The file with these tokens and merges after its own."""
        document = self._pipeline.document
        model = document["model"]
        # An added token that the model does not list counts on from its size, and so would move.
        vocab = model["vocab"] | self._added if tokens else model["vocab"]
        old_merges = [
            merge.split(" ") if isinstance(merge, str) else merge
            for merge in model["merges"]
            if not (isinstance(merge, str) and merge.startswith("#version"))
        ]
        grown = {
            "vocab": vocab | {token: at for at, token in enumerate(tokens, self.rows)},
            "merges": [*old_merges, *map(list, merges)],
        }
        return document | {"model": model | grown}
