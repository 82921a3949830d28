"""A GGUF file's special tokens and their roles, with what llama.cpp infers from their names."""

from viz.core.errors import quote
from viz.core.spec import Document
from viz.core.special_names import looks_special
from viz.loading import parts
from viz.loading.formats.gguf_fields import Fields
from viz.loading.formats.gguf_splits import NO_DEFAULT_BOS
from viz.loading.formats.pieces import Pieces, PieceType
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings

ROLE_KEYS = {
    "bos": "bos",
    "eos": "eos",
    "unk": "unknown",
    "sep": "seperator",  # the format's own spelling
    "pad": "padding",
    "cls": "cls",
    "mask": "mask",
}
# What llama.cpp takes where a file names no token for a role, by the tokenizer's type.
_USUAL_IDS = {
    "gpt2": {"bos": 11, "eos": 11},
    "llama": {"unk": 0, "bos": 1, "eos": 2},
    "bert": {"pad": 0, "unk": 100, "bos": 101, "sep": 102, "mask": 103},
    "t5": {"pad": 0, "eos": 1, "unk": 2},
}
# With one of these names, a token is a control token whatever its type. The first end a turn.
_ENDINGS = """
    <|eot_id|> <|im_end|> <|end|> <|return|> <|call|> <|flush|> <|calls|> <end_of_turn> </s>
    <|endoftext|> <|eom_id|> <EOT> _<EOT> [EOT] [EOS] <|end_of_text|> <end_of_utterance> <eos>
    <turn|> <|tool_response> <\uff5cend▁of▁sentence\uff5c> [e~[
"""
_FILL_IN_THE_MIDDLE = """
    <|fim_prefix|> <fim-prefix> <fim_prefix> <\uff5cfim▁begin\uff5c> <PRE> ▁<PRE> <|code_prefix|>
    <|fim_suffix|> <fim-suffix> <fim_suffix> <\uff5cfim▁hole\uff5c> <SUF> ▁<SUF> <|code_suffix|>
    <|fim_middle|> <fim-middle> <fim_middle> <\uff5cfim▁end\uff5c> <MID> ▁<MID> <|code_middle|>
    <|prefix|> <|suffix|> <|middle|> <|fim_pad|> <fim-pad> <fim_pad> <PAD> [PAD]
    <|fim_repo|> <|repo_name|> <fim-repo> <REPO> <reponame> <|file_sep|>
"""


class Specials:
    def __init__(self, fields: Fields, pieces: Pieces, vocab: dict[str, int]) -> None:
        self._fields, self._pieces, self._vocab = fields, pieces, vocab
        usual = dict(_USUAL_IDS.get(fields.get("model", ""), {}))
        if fields.get("pre", "") in NO_DEFAULT_BOS:
            usual.pop("bos", None)
        ids = {role: self._id(key, usual.get(role, -1)) for role, key in ROLE_KEYS.items()}
        self.ids = {role: token_id for role, token_id in ids.items() if token_id is not None}
        self._defaulted = [role for role in self.ids if self._id(ROLE_KEYS[role]) is None]
        self._inserted: list[str | None] = []  # the roles that are put round each text
        self._endings = [name for name in _ENDINGS.split() if name in vocab]
        if "<|tool_response>" in vocab and "</s>" in vocab:  # in Gemma, it is an HTML tag
            self._endings.remove("</s>")

    def _id(self, key: str, usual: int = -1) -> int | None:
        candidates = self._fields.get(f"{key}_token_id", usual), usual
        return next((i for i in candidates if 0 <= i < len(self._pieces.texts)), None)

    def added_tokens(self) -> list[Document]:
        pieces = self._pieces
        special = set(pieces.texts_of(PieceType.CONTROL, PieceType.UNKNOWN))
        special |= {*self._endings, *_FILL_IN_THE_MIDDLE.split()} & self._vocab.keys()
        tokens = sorted(
            {*special, *pieces.texts_of(PieceType.USER_DEFINED)}, key=self._vocab.__getitem__
        )
        return [
            parts.added_token(token, self._vocab[token], token in special)
            | {"normalized": False, "match": "longest", **self._strips(token)}
            for token in tokens
        ]

    def _strips(self, token: str) -> dict[str, bool]:
        """The format has no place for these flags, so llama.cpp goes by the model's name."""
        name = self._fields.get("general.name", "").lower()
        family = f"{self._fields.get('pre', '')} {self._fields.get('general.architecture', '')}"
        if any(part in family for part in ("jina-v2", "jina-bert-v3", "nomic-bert-moe")):
            return {"lstrip": token == "<mask>"}
        if "phi-3" in name or "phi3" in name:
            return {"rstrip": token not in ("<unk>", "<s>", "<|endoftext|>")}
        return {"lstrip": "modern-bert" in name and token == "[MASK]"}

    def post_processor(self, first: str | None, last: str | None) -> Document | None:
        """Puts the tokens with these roles round each text."""
        self._inserted += [first, last]
        before, after = (
            [self._pieces.texts[self.ids[role]]] if role in self.ids else []
            for role in (first, last)
        )
        return parts.template(before, after, self._vocab) if before or after else None

    def settings(self) -> ModelSettings:
        texts = self._pieces.texts
        stops = [texts[i] for key in ("eot", "eom") if (i := self._id(key)) is not None]
        stops += self._endings
        if {"<|call|>", "<|calls|>"} & set(stops):  # in gpt-oss, a turn holds several messages
            stops = [token for token in stops if token != "<|end|>"]
        roles = {
            role: texts[token_id]
            for role, token_id in self.ids.items()
            if self._is_used(role) or not self._is_ordinary_default(role)
        }
        return ModelSettings(roles, self._templates(), tuple(dict.fromkeys(stops)))

    def _templates(self) -> dict[str, str]:
        return {
            key.removeprefix("tokenizer.chat_template").lstrip(".") or "default": source
            for key in self._fields.values
            if f"{key}.".startswith("tokenizer.chat_template.")
            and (source := self._fields.get(key, ""))
        }

    def _is_used(self, role: str) -> bool:
        """Whether the role's token gets into the ids of a text or a chat, or ends generation."""
        in_chat = any(f"{role}_token" in source for source in self._templates().values())
        return in_chat or role in self._inserted or role == "eos"

    def _is_ordinary_default(self, role: str) -> bool:
        is_ordinary = self._pieces.types[self.ids[role]] == PieceType.NORMAL
        is_named_for_it = looks_special(self._pieces.texts[self.ids[role]])
        return role in self._defaulted and is_ordinary and not is_named_for_it

    def note_defaults(self, record: Record) -> None:
        """Say where llama.cpp's default stands in for a token that is used. It is a warning if
        the default is an ordinary token, as the comma at id 11 is."""
        for role in filter(self._is_used, self._defaulted):
            key, token_id = f"{ROLE_KEYS[role]}_token_id", self.ids[role]
            note = (
                f"The file names no {role.upper()} token in tokenizer.ggml.{key}, so llama.cpp "
                f"takes the id {token_id}, which is {quote(self._pieces.texts[token_id])}."
            )
            if self._is_ordinary_default(role):
                record.warn(note)
                record.absent_keys.append(key)
            else:
                record.notes.append(note)
