"""The Vocabulary page's view data, for `web/pages/vocabulary/` to draw."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, TypedDict

from viz.analysis.byte_table import byte_table
from viz.analysis.vocabulary.index import KINDS, Entry, Vocabulary
from viz.analysis.vocabulary.lineage import built_from, example_of, own_word
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.render.figures import Figure
from viz.render.merge_script import MergesScript, merges_script
from viz.render.tokens import TokenView, TokenViews
from viz.render.vocabulary_figures import length_figure, script_figure

_MOST_RELATIVES = 60
_LONGEST_TREE = 128  # symbols

Tab = Literal["tokens", "merges", "bytes"]
Measure = Literal["rank", "score"]


class Filter(TypedDict):
    value: str
    name: str
    tokens: int  # how many it lets through


class Outline(TypedDict):
    """What the page offers for this vocabulary."""

    tabs: list[Tab]
    measure: Measure | None
    kinds: list[Filter]
    scripts: list[Filter]
    roles: list[TokenView]  # the tokens that have one
    lengthFigure: Figure
    scriptFigure: Figure


class TokenRow(TypedDict):
    token: TokenView
    script: str
    measure: float | None  # its score, or the rank of the first merge that makes it


class MergeRow(TypedDict):
    left: TokenView
    right: TokenView
    token: TokenView
    measure: float


class ByteCellView(TypedDict):
    byte: int
    letter: str
    id: int | None
    inUtf8: bool


class Tree(TypedDict):
    script: MergesScript
    builds: bool  # or else other merges get to the token's text first


class Card(TokenRow):
    kinds: list[str]
    stops: bool  # the model lists it as ending generation
    tree: Tree | None
    relatives: list[TokenView]
    relativeCount: int
    example: str | None
    exampleGivesToken: bool


class VocabularyViews:
    """Makes the views for one request."""

    def __init__(self, loaded: Loaded, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._pipeline, self._settings = loaded.pipeline, loaded.settings
        self._model = loaded.pipeline.model
        self._tokens = TokenViews(loaded.pipeline, loaded.settings.roles)
        self.tabs: list[Tab] = ["tokens"]
        if vocabulary.merges:
            self.tabs.append("merges")
        if self._tokens.spelling.byte_level:
            self.tabs.append("bytes")

    def outline(self) -> Outline:
        vocabulary = self.vocabulary
        ids = self._model.vocab.get
        added = {token.content: token.id for token in self._pipeline.added_tokens}
        holders = {token: added.get(token, ids(token)) for token in self._settings.roles.values()}
        return {
            "tabs": self.tabs,
            "measure": "score" if self._model.scores else "rank" if vocabulary.merges else None,
            "kinds": [
                Filter(value=kind, name=name, tokens=vocabulary.kind_counts[kind])
                for kind, name in KINDS.items()
            ],
            "scripts": [
                Filter(value=name, name=name, tokens=tokens)
                for name, tokens in vocabulary.script_counts.most_common()
            ],
            "roles": [self._tokens.token(t, i) for t, i in holders.items() if i is not None],
            "lengthFigure": length_figure(vocabulary),
            "scriptFigure": script_figure(vocabulary),
        }

    def token_row(self, entry: Entry) -> TokenRow:
        scores = self._model.scores
        rank = self.vocabulary.merges.first_rank.get(entry.id)
        return {
            "token": self._tokens.token(entry.token, entry.id),
            "script": entry.script,
            "measure": scores[entry.id] if entry.id < len(scores) else rank,
        }

    def merge_row(self, row: int) -> MergeRow:
        rule, scores = self.vocabulary.merges[row], self._model.scores
        left, right, made = self._with_ids([rule.left, rule.right, rule.made])
        measure = scores[rule.made] if scores else rule.rank
        return {"left": left, "right": right, "token": made, "measure": measure}

    def _with_ids(self, ids: Iterable[int]) -> list[TokenView]:
        token_of = self._pipeline.detokenizer.token
        return [self._tokens.token(token_of(token_id) or "", token_id) for token_id in ids]

    def byte_cells(self) -> list[ByteCellView]:
        return [
            {"byte": cell.byte, "letter": cell.letter, "id": cell.id, "inUtf8": cell.in_utf8}
            for cell in byte_table(self._model.vocab)
        ]

    def card(self, entry: Entry) -> Card:
        relatives = built_from(self.vocabulary, entry)
        example = example_of(self._pipeline, entry)
        return {
            **self.token_row(entry),
            "kinds": [KINDS[kind] for kind in entry.kinds],
            "stops": entry.token in self._settings.stop_tokens,
            "tree": self._tree(entry),
            "relatives": self._with_ids(relatives[:_MOST_RELATIVES]),
            "relativeCount": len(relatives),
            "example": example.text,
            "exampleGivesToken": example.gives_token,
        }

    def _tree(self, entry: Entry) -> Tree | None:
        """The merges on the token's own text, and whether they build it."""
        word = own_word(self._tokens.spelling, entry.token)
        if entry.id not in self.vocabulary.merges.first_rank or len(word) > _LONGEST_TREE:
            return None
        model = self._model
        if model.ignore_merges:  # it would take the word whole
            model = model.with_first_merges(model.merge_count)
        with suppress(TokenizerError):  # it needs an unknown token that the file lacks
            encoded = model.encode(word)
            builds = entry.id in encoded.ids
            within = encoded.ranges[encoded.ids.index(entry.id)] if builds else None
            return {"script": merges_script(self._tokens, word, encoded, within), "builds": builds}
        return None
