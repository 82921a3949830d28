"""Tokens as view data, for `tokens.js` to draw."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict

from viz.analysis.clusters import clusters, is_partial
from viz.analysis.spelling import Spelling, spelling_of
from viz.core.aligned import Span, cover
from viz.core.pipeline import Pipeline
from viz.core.runs import Run
from viz.core.trace import Trace

LONGEST_LABEL = 200
_LONGEST_KEPT = 32


class TokenView(TypedDict):
    """A token, a piece of text at an earlier stage, or a character split over `tokens`."""

    text: str  # what it stands for
    spelling: NotRequired[str]  # as in the file
    bytes: NotRequired[str]  # in hexadecimal
    id: NotRequired[int | None]
    kind: NotRequired[Literal["special", "added", "unknown", "padding", "untouched"]]
    markers: NotRequired[list[str]]  # a prefix such as ##, and a suffix
    roles: NotRequired[list[str]]  # such as "eos"
    inserted: NotRequired[bool]  # it is not from the user's text
    span: NotRequired[Span]
    sequence: NotRequired[int]
    tokens: NotRequired[list["TokenView"]]
    broken: NotRequired[bool]  # one of the character's bytes was lost


def clip(text: str, limit: int = LONGEST_LABEL) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def label(data: bytes, limit: int = LONGEST_LABEL) -> str:
    """Bytes as text. A stray byte becomes a surrogate, which `text.js` draws as hex."""
    return clip(data.decode(errors="surrogateescape"), limit)


def _spelled(token: str, spelling: Spelling) -> TokenView:
    prefix, data, suffix = spelling.parts(token)
    view = TokenView(text=label(data), spelling=clip(token), bytes=clip(data.hex(" ").upper()))
    if prefix or suffix:
        view["markers"] = [prefix, suffix]
    return view


# Each key brings nearly the same tokens as the last.
_recently_spelled = lru_cache(maxsize=8_192)(_spelled)


class TokenViews:
    """Makes the views of one tokenizer's tokens. `roles` is such as {"eos": "</s>"}."""

    def __init__(self, pipeline: Pipeline, roles: Mapping[str, str] | None = None) -> None:
        self.model = pipeline.model
        self.spelling = spelling_of(pipeline)
        self._added = {token.id: token for token in pipeline.added_tokens}
        self._unknown = self.model.vocab.get(self.model.unk_token or "")
        self._roles: dict[str, list[str]] = {}
        for role, token in (roles or {}).items():
            self._roles.setdefault(token, []).append(role)
        self._known: dict[tuple[str, int | None], TokenView] = {}

    def bytes_of(self, token: str, token_id: int | None = None) -> bytes:
        return token.encode() if token_id in self._added else self.spelling.bytes_of(token)

    def token(self, token: str, token_id: int | None = None) -> TokenView:
        """A token, or with no id a symbol that is spelled like one. Do not change the result."""
        key = (token, token_id)
        if key not in self._known:
            self._known[key] = self._describe(token, token_id)
        return self._known[key]

    def _describe(self, token: str, token_id: int | None) -> TokenView:
        added = None if token_id is None else self._added.get(token_id)
        view: TokenView
        if token_id is not None and token_id == self._unknown:
            # Unigram reports the text that it did not know, in place of the token's own spelling.
            token = self.model.unk_token or ""
            view = {"text": clip(token), "spelling": clip(token), "kind": "unknown"}
        elif added:
            view = _spelled(token, Spelling()) | {"kind": "special" if added.special else "added"}
        else:
            spelled = _recently_spelled if len(token) <= _LONGEST_KEPT else _spelled
            view = spelled(token, self.spelling).copy()
        view["id"] = token_id
        if roles := self._roles.get(added.content if added else token):
            view["roles"] = roles
        return view

    def ordinary_texts(self, tokens: Mapping[int, str]) -> dict[int, str]:
        """By id, the text of those tokens whose views hold no more than it and their spelling."""
        texts = {}
        for token_id, token in tokens.items():
            is_special = token_id in self._added or token_id == self._unknown
            if not is_special and token not in self._roles and len(token) <= _LONGEST_KEPT:
                view = _recently_spelled(token, self.spelling)
                if "markers" not in view:
                    texts[token_id] = view["text"]
        return texts

    def listed(self, token: str) -> TokenView:
        """A token of the model's, with its id if the vocabulary has it."""
        return self.token(token, self.model.vocab.get(token))

    def inserted(self, token: str, token_id: int, attention: int) -> TokenView:
        """A token that is not from the user's text. One that gets no attention is padding."""
        return self.token(token, token_id) | {
            "text": clip(token),
            "kind": "special" if attention else "padding",
            "inserted": True,
        }

    def of_run(self, trace: Trace, run: Run) -> list[TokenView]:
        """A run's tokens, with their places in the text. Cut the run first to get part of it."""
        if run.sequence is None:
            return [
                self.inserted(token, token_id, run.attention)
                for token, token_id in zip(run.tokens, run.ids, strict=True)
            ]
        sequence = trace.sequences[run.sequence]
        spans = sequence.spans[run.first : run.first + len(run.ids)]
        return self.placed(run.tokens, run.ids, spans, sequence.text, run.sequence)

    def placed(
        self,
        tokens: Sequence[str],
        ids: Sequence[int],
        spans: Sequence[Span],
        text: str,
        sequence: int = 0,
    ) -> list[TokenView]:
        """Tokens with their spans in `text`.

        Tokens that share a character become one view, with that text and their own as `tokens`.
        """
        views: list[TokenView] = [
            self.token(token, token_id) | {"span": span, "sequence": sequence}
            for token, token_id, span in zip(tokens, ids, spans, strict=True)
        ]
        if all(view["text"].isascii() for view in views):
            return views
        data = [self.bytes_of(token, i) for token, i in zip(tokens, ids, strict=True)]
        grouped: list[TokenView] = []
        for group in clusters(data, spans):
            if not is_partial(data[group.start]):
                grouped.append(views[group.start])
                continue
            start, end = span = cover(spans[group.start : group.stop])
            joined = b"".join(data[group.start : group.stop])
            broken = is_partial(joined)  # a byte was lost, so only the text can name the character
            grouped.append(
                {
                    "text": clip(text[start:end]) if broken else label(joined),
                    "span": span,
                    "sequence": sequence,
                    "broken": broken,
                    "tokens": views[group.start : group.stop],
                }
            )
        return grouped
