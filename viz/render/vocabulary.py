"""The Vocabulary page's view data, for `vocabulary.js` to draw."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial

from viz.analysis.byte_table import byte_table
from viz.analysis.vocabulary.index import KINDS, Entry, Vocabulary
from viz.analysis.vocabulary.lineage import built_from, own_word
from viz.analysis.vocabulary.search import search
from viz.core.errors import TokenizerError
from viz.core.models.bpe import BPE
from viz.core.models.unigram import Unigram
from viz.core.pipeline import Pipeline
from viz.render.scripts import word_script
from viz.render.tokens import TokenViews, View

PAGE_SIZE = 100
_SEARCHES_KEPT = 8
_MOST_RELATIVES = 60
_LONGEST_TREE = 128  # symbols


class VocabularyViews:
    """Makes the views of one tokenizer's vocabulary. Every visitor may share it."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.vocabulary = Vocabulary(pipeline)
        # Turning a page or picking a token asks for the same search again.
        self.search = lru_cache(_SEARCHES_KEPT)(partial(search, self.vocabulary))
        self._pipeline = pipeline
        model = pipeline.model
        self._bpe = model if isinstance(model, BPE) and model.pairs else None
        self._scores = model.scores if isinstance(model, Unigram) else []
        # For each token that merges make, their ranks.
        self._makers: dict[int, list[int]] = {}
        for rank, token_id in enumerate(self._bpe.made if self._bpe else ()):
            self._makers.setdefault(token_id, []).append(rank)

    @property
    def tabs(self) -> list[str]:
        byte_level = self.vocabulary.spelling.byte_level
        return ["tokens", *["merges"] * bool(self._bpe), *["bytes"] * byte_level]

    def outline(self) -> View:
        """What the page offers for this vocabulary."""
        vocabulary = self.vocabulary
        return {
            "tabs": self.tabs,
            "measure": "Rank" if self._bpe else "Score" if self._scores else None,
            "kinds": [(kind, name, vocabulary.kind_counts[kind]) for kind, name in KINDS.items()],
            "scripts": vocabulary.script_counts.most_common(),
        }

    def _measure(self, entry: Entry) -> float | None:
        """Its score, or the rank of the first merge that makes it."""
        if entry.id < len(self._scores):
            return self._scores[entry.id]
        return self._makers[entry.id][0] if entry.id in self._makers else None

    def token_rows(self, entries: Sequence[Entry]) -> list[View]:
        tokens = TokenViews(self._pipeline)  # a new one each time, as it keeps all that it makes
        return [
            {
                "token": tokens.token(entry.token, entry.id),
                "script": entry.script,
                "measure": self._measure(entry),
            }
            for entry in entries
        ]

    def ranks_making(self, entries: Sequence[Entry]) -> list[int]:
        """The merges that make any of these tokens, in order."""
        return sorted({rank for entry in entries for rank in self._makers.get(entry.id, ())})

    def merge_rows(self, ranks: Sequence[int]) -> list[View]:
        model, tokens = self._bpe, TokenViews(self._pipeline)
        if model is None:
            return []
        rows = []
        for rank in ranks:
            ids = (*model.pairs[rank], model.made[rank])
            left, right, made = (tokens.token(model.token_of[at], at) for at in ids)
            rows.append({"rank": rank, "left": left, "right": right, "token": made})
        return rows

    def byte_cells(self) -> list[View]:
        cells = byte_table(self._pipeline.model.vocab)
        return [cell._asdict() | {"missing": cell.missing} for cell in cells]

    def card(self, entry: Entry) -> View:
        tokens = TokenViews(self._pipeline)
        relatives = built_from(self.vocabulary, entry)
        return {
            **self.token_rows([entry])[0],
            "kinds": [KINDS[kind] for kind in entry.kinds],
            "tree": self._tree(tokens, entry),
            "relatives": [tokens.token(e.token, e.id) for e in relatives[:_MOST_RELATIVES]],
            "relativeCount": len(relatives),
        }

    @cached_property
    def _merging(self) -> BPE | None:
        """The model, made to merge even a word that it would take whole."""
        model = self._bpe
        return model.with_first_merges(len(model.pairs)) if model and model.ignore_merges else model

    def _tree(self, tokens: TokenViews, entry: Entry) -> View | None:
        """The merges on the token's own text, and whether they build it."""
        word = own_word(self.vocabulary.spelling, entry.token)
        if self._merging and entry.id in self._makers and len(word) <= _LONGEST_TREE:
            with suppress(TokenizerError):  # it needs an unknown token that the file lacks
                encoded = self._merging.encode(word)
                places = (at for at, token_id in enumerate(encoded.ids) if token_id == entry.id)
                part = next((((at, at + 1), encoded.ranges[at]) for at in places), None)
                script = word_script(tokens, word, encoded, part)
                return {"script": script, "builds": part is not None}
        return None
