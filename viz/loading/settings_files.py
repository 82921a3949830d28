"""The small JSON files that Transformers saves beside a vocabulary."""

from collections.abc import Iterable, Mapping

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, Spec, is_id
from viz.loading import json_text, parts
from viz.loading.files import File
from viz.loading.loaded import Record
from viz.loading.wrong_files import text_of

_ROLES = ("unk", "bos", "eos", "cls", "sep", "pad", "mask")
_FLAGS = ("single_word", "lstrip", "rstrip", "normalized", "special")
_SWITCHES = ("do_lower_case", "strip_accents", "tokenize_chinese_chars", "add_prefix_space")


class Settings:
    """What tokenizer_config.json, special_tokens_map.json and added_tokens.json say together."""

    def __init__(self, companions: Mapping[str, File], record: Record) -> None:
        self.tokenizer_class = ""
        self.switches: dict[str, bool] = {}
        self.roles: dict[str, str] = {}  # such as "unk" to "[UNK]"
        self._flags: dict[str, Document] = {}  # for each added token, those that are stated
        self._ids: dict[str, int] = {}
        for role in ("added_tokens", "special_tokens", "config"):
            if file := companions.get(role):
                with file.named_in_errors():
                    value = json_text.parse(text_of(file), record.notes)
                    if role == "added_tokens":
                        self._ids |= parts.checked_ids(value)
                    else:
                        self._read(Spec(value))

    def _read(self, spec: Spec) -> None:
        self.tokenizer_class = spec.get("tokenizer_class", str, self.tokenizer_class)
        for key in _SWITCHES:
            if (switch := spec.optional(key, bool)) is not None:
                self.switches[key] = switch
        for role in _ROLES:
            if entry := spec.data.get(f"{role}_token"):
                self.roles[role] = self._read_token(entry, f"{role}_token", special=True)
        for index, entry in enumerate(spec.get("additional_special_tokens", list, [])):
            self._read_token(entry, f"additional_special_tokens[{index}]", special=True)
        for key, entry in spec.get("added_tokens_decoder", dict, {}).items():
            path = f"added_tokens_decoder[{quote(key)}]"
            if not (key.isdecimal() and len(key) <= 10 and is_id(int(key))):
                raise TokenizerError(f"{path}: expected an id as the key")
            self._ids[self._read_token(entry, path)] = int(key)

    def _read_token(self, entry: object, path: str, **implied: bool) -> str:
        spec = Spec({"content": entry} if isinstance(entry, str) else entry, path)
        content = spec.get("content", str)
        stated = {flag: spec.get(flag, bool) for flag in _FLAGS if spec.data.get(flag) is not None}
        self._flags[content] = self._flags.get(content, {}) | stated | implied
        return content

    def added_tokens(self, vocab: dict[str, int], special: Iterable[str]) -> list[Document]:
        """The stated added tokens, and the `special` ones. `vocab` may gain some of them."""
        flags = {token: {"special": True} for token in special}
        for token in (*self._ids, *self._flags):
            flags[token] = flags.get(token, {}) | self._flags.get(token, {})
        extra = {token: i for token, i in self._ids.items() if token not in vocab}
        # The format numbers new tokens on from the vocabulary's size. Any other id must be in it.
        if sorted(extra.values()) != list(range(len(vocab), len(vocab) + len(extra))):
            vocab |= extra
        ids = {token: vocab.get(token, extra.get(token)) for token in flags}
        added = [
            parts.added_token(token, token_id, flags[token].get("special", False)) | flags[token]
            for token, token_id in ids.items()
            if token_id is not None
        ]
        return sorted(added, key=lambda token: token["id"])
