"""Tokens as the Train page draws them, and the test sentence at every step."""

from typing import TypedDict
from zlib import crc32

from viz.analysis.training.history import History
from viz.core.errors import TokenizerError
from viz.render.tokens import TokenView, TokenViews

LONGEST_TOKEN = 32
LONGEST_SENTENCE = 1_000
_ELSEWHERE = "Open the tokenizer in Explore for this text."


class TrainToken(TokenView):
    hue: int | None  # the same wherever the token stands; None for one that training began with


class SentenceToken(TypedDict):
    token: int  # its index
    first: int  # the steps at which it stands in the word
    last: int


class Sentence(TypedDict):
    text: str
    tokens: list[TrainToken]
    words: list[list[SentenceToken]]  # for each word, every token that it ever has
    refusal: str | None  # why it has no words


class TokenTable:
    """The tokens that a view uses. The view names them by their indexes here."""

    def __init__(self, history: History) -> None:
        self.tokens: list[TrainToken] = []
        self._history = history
        self._views = TokenViews(history.loaded.pipeline)
        self._indexes: dict[tuple[str, int | None], int] = {}

    def index(self, token: str, added_id: int | None = None) -> int:
        if (token, added_id) not in self._indexes:
            self._indexes[token, added_id] = len(self.tokens)
            self.tokens.append(self.describe(token, added_id))
        return self._indexes[token, added_id]

    def describe(self, token: str, added_id: int | None = None) -> TrainToken:
        token_id = self._history.model.vocab.get(token) if added_id is None else added_id
        suffix = len(self._views.spelling.suffix)
        if len(token) <= LONGEST_TOKEN + suffix:
            head = tail = self._views.token(token, token_id)
            text, spelling = head["text"], head["spelling"]
        else:  # long tokens often differ only at their ends, so it is the middle that is left out
            head = self._views.token(token[: LONGEST_TOKEN // 2])
            tail = self._views.token(token[-(LONGEST_TOKEN // 2) - suffix :])
            text = f"{head['text']}…{tail['text']}"
            spelling = f"{head['spelling']}…{tail['spelling']}"
        view = TrainToken(text=text, spelling=spelling, id=token_id, hue=self._hue(token))
        if "markers" in head or "markers" in tail:
            view["markers"] = [head.get("markers", ["", ""])[0], tail.get("markers", ["", ""])[1]]
        if "kind" in head:
            view["kind"] = head["kind"]
        return view

    def _hue(self, token: str) -> int | None:
        if self._history.model.method == "lattice":
            return crc32(token.encode()) % 256 if len(token) > 1 else None
        return self._history.learned_at.get(token)


def sentence_view(history: History, text: str) -> Sentence:
    table = TokenTable(history)
    sentence = Sentence(text=text, tokens=table.tokens, words=[], refusal=None)
    if len(text) > LONGEST_SENTENCE:
        limit = f"A test sentence can have up to {LONGEST_SENTENCE:,} characters."
        return sentence | {"refusal": f"{limit} {_ELSEWHERE}"}
    try:
        return sentence | {"words": _words(history, text, table)}
    except TokenizerError as error:
        return sentence | {"refusal": f"{error} {_ELSEWHERE}"}


def _words(history: History, text: str, table: TokenTable) -> list[list[SentenceToken]]:
    trace = history.loaded.pipeline.trace(text, add_special_tokens=False)
    known: dict[str, list[SentenceToken]] = {}
    words = []
    for piece in trace.sequences[0].pieces:
        if piece.token_id is not None:
            added = table.index(piece.text, piece.token_id)
            words.append([SentenceToken(token=added, first=0, last=history.steps)])
            continue
        if piece.text not in known:
            known[piece.text] = [
                SentenceToken(token=table.index(token), first=first, last=last)
                for token, first, last in history.lifetimes(piece.text)
            ]
        words.append(known[piece.text])
    return words
