"""What one tokenizer's ids stand for, as far as comparing two lists of them needs."""

from collections.abc import Mapping, Sequence

from viz.analysis.spelling import spelling_of
from viz.core.errors import quote
from viz.core.pipeline import Pipeline

_USUAL_PADDING = ("[PAD]", "<pad>", "<|pad|>", "<|padding|>")


class TokenTexts:
    """`roles` is such as {"eos": "</s>"}."""

    def __init__(self, pipeline: Pipeline, roles: Mapping[str, str]) -> None:
        self.model = pipeline.model
        self.spelling = spelling_of(pipeline)
        self.added = {token.id: token.content for token in pipeline.added_tokens}
        self._token_of = pipeline.detokenizer.token
        added_ids = {content: token_id for token_id, content in self.added.items()}

        def ids_of(*tokens: str | None) -> set[int]:
            found = (added_ids.get(token, self.model.vocab.get(token)) for token in tokens if token)
            return {token_id for token_id in found if token_id is not None}

        # What a post-processor puts round a text need not be marked as special.
        round_a_text = {*pipeline.encode("")}
        marked = {token.id for token in pipeline.added_tokens if token.special}
        self.special = marked | round_a_text | ids_of(*roles.values())
        self.padding = ids_of(roles.get("pad")) or ids_of(*_USUAL_PADDING) & self.special
        if pipeline.padding:
            self.padding.add(pipeline.padding.id)
        self.ends = ids_of(roles.get("eos"))
        # The unknown token stands for text, unless it has another role too, as GPT-2's has.
        other_roles = ids_of(*(token for role, token in roles.items() if role != "unk"))
        self.special -= ids_of(self.model.unk_token) - other_roles - round_a_text

    def token(self, token_id: int) -> str | None:
        """As the file spells it, or None if the vocabulary lacks the id."""
        return self.added.get(token_id) or self._token_of(token_id)

    def bytes_of(self, token_id: int) -> bytes:
        """With a space wherever a marker such as ## or </w> implies that words part."""
        token = self.token(token_id)
        if token is None:
            return f"<{token_id}>".encode()
        if token_id in self.added:
            return token.encode()
        prefix, data, suffix = self.spelling.parts(token)
        starts_word = bool(self.spelling.prefix) and not prefix
        return b" " * starts_word + data + b" " * bool(suffix)

    def text_of(self, ids: Sequence[int]) -> str:
        return b"".join(map(self.bytes_of, ids)).decode(errors="backslashreplace")

    def quoted(self, ids: Sequence[int]) -> str:
        return quote(self.text_of(ids))
