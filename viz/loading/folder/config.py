"""What a model's settings files say together. Where they disagree, Transformers' choice holds."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, Spec, is_id
from viz.loading import json_text, parts
from viz.loading.file_names import TEMPLATES_FOLDER
from viz.loading.files import File
from viz.loading.model_settings import ROLES
from viz.loading.wrong_files import text_of

TOKENIZER_CONFIG = "tokenizer_config.json"
SPECIAL_TOKENS = "special_tokens_map.json"
ADDED_TOKENS = "added_tokens.json"
MODEL_CONFIG = "config.json"
GENERATION_CONFIG = "generation_config.json"
OWN_KEY = "tokentrace"  # in tokenizer_config.json: what `save` keeps, and Transformers ignores

FLAGS = ("single_word", "lstrip", "rstrip", "normalized", "special")
SWITCHES = (
    "add_bos_token",
    "add_eos_token",
    "add_prefix_space",
    "clean_up_tokenization_spaces",
    "do_lower_case",
    "legacy",
    "split_special_tokens",
    "strip_accents",
    "tokenize_chinese_chars",
)
_NOT_ROLES = ("use_auth_token", "hf_token")  # credentials that were saved by accident

# A token as a settings file gives it: "content", and only those flags that the file states.
Stated = Document


@dataclass
class TokenSettings:
    """What tokenizer_config.json or special_tokens_map.json says about tokens."""

    roles: dict[str, Stated | None] = field(default_factory=dict)  # None: the model has none
    extra: list[Stated] | None = None  # special tokens that have no role
    numbered: dict[int, Stated] | None = None  # added_tokens_decoder

    @classmethod
    def read(cls, document: object) -> "TokenSettings":
        spec, found = Spec(document), cls()
        for key, value in spec.data.items():
            role = key.removesuffix("_token")
            names_a_token = isinstance(value, str) or _is_token_object(value)
            if key != role and key not in _NOT_ROLES and (role in ROLES or names_a_token):
                found.roles[role] = _stated(value, key) if value else None
        for key in ("additional_special_tokens", "extra_special_tokens"):
            if isinstance(named := spec.data.get(key), dict):
                for name, value in named.items():
                    place = f"{key}[{quote(name)}]"
                    found.roles[name.removesuffix("_token")] = _stated(value, place)
            elif (listed := spec.optional(key, list)) is not None and (listed or not found.extra):
                found.extra = [_stated(value, f"{key}[{at}]") for at, value in enumerate(listed)]
        if (decoder := spec.optional("added_tokens_decoder", dict)) is not None:
            found.numbered = dict(_numbered(key, value) for key, value in decoder.items())
        return found


def _is_token_object(value: object) -> bool:
    return isinstance(value, dict) and "content" in value


def _stated(value: object, place: str) -> Stated:
    spec = Spec({"content": value} if isinstance(value, str) else value, place)
    flags = {flag: spec.get(flag, bool) for flag in FLAGS if spec.data.get(flag) is not None}
    return {"content": spec.get("content", str), **flags}


def _numbered(key: str, value: object) -> tuple[int, Stated]:
    place = f"added_tokens_decoder[{quote(key)}]"
    if not (key.isdecimal() and len(key) <= 10 and is_id(int(key))):
        raise TokenizerError("expected an id as the key", place)
    return int(key), _stated(value, place)


class FolderConfig:
    """A file that cannot be read is left out, and its refusal is kept in `refusals`."""

    def __init__(self, companions: Mapping[str, File]) -> None:
        self.configs: dict[str, Document] = {}
        self.refusals: dict[str, TokenizerError] = {}
        self.notes: list[str] = []
        self.switches: dict[str, bool] = {}
        self._stated_templates: dict[str, str] = {}
        self._template_files: dict[str, str] = {}
        self._main, self._special_map = TokenSettings(), TokenSettings()
        for name, file in sorted(companions.items()):
            try:
                with file.named_in_errors():
                    self._read(name, file)
            except TokenizerError as error:
                self.refusals[name] = error

    @classmethod
    def required(cls, companions: Mapping[str, File]) -> "FolderConfig":
        """For a bare vocabulary, which cannot be read rightly without its settings."""
        config = cls(companions)
        for name in config.refusals.keys() & {TOKENIZER_CONFIG, SPECIAL_TOKENS, ADDED_TOKENS}:
            raise config.refusals[name]
        return config

    def _read(self, name: str, file: File) -> None:
        if name.endswith(".jinja"):
            label = name.removeprefix(f"{TEMPLATES_FOLDER}/").removesuffix(".jinja")
            source = file.text().replace("\r\n", "\n")
            self._template_files["default" if label == "chat_template" else label] = source
        if not name.endswith(".json"):
            return
        spec = Spec(json_text.parse(text_of(file), self.notes))
        if name == ADDED_TOKENS:
            parts.checked_ids(spec.data)
        elif name == SPECIAL_TOKENS:
            self._special_map = TokenSettings.read(spec.data)
        elif name == TOKENIZER_CONFIG:
            switches = {key: spec.optional(key, bool) for key in SWITCHES}
            self._main = TokenSettings.read(spec.data)
            self.switches = {key: value for key, value in switches.items() if value is not None}
        if name in (TOKENIZER_CONFIG, "chat_template.json"):
            self._stated_templates = _templates(spec) or self._stated_templates
        self.configs[name] = spec.data

    def text(self, name: str, key: str) -> str:
        """A file's setting that should be a string, or else ""."""
        value = self.configs.get(name, {}).get(key)
        return value if isinstance(value, str) else ""

    @property
    def chat_templates(self) -> dict[str, str]:
        return self._template_files or self._stated_templates

    @property
    def reads_older_files(self) -> bool:
        """added_tokens_decoder took the place of special_tokens_map.json and added_tokens.json."""
        return self._main.numbered is None

    @property
    def roles(self) -> dict[str, Stated | None]:
        return self._main.roles | (self._special_map.roles if self.reads_older_files else {})

    def role(self, role: str, default: str = "") -> str:
        """The token that the files give a role."""
        stated = self.roles.get(role)
        return stated["content"] if stated else default

    def roles_among(self, vocab: Container[str], usual: Mapping[str, str]) -> dict[str, str]:
        """A family's usual roles, or the files' tokens for them, where the vocabulary has those."""
        roles = {role: self.role(role, token) for role, token in usual.items()}
        return {role: token for role, token in roles.items() if token in vocab}

    @property
    def extra(self) -> list[Stated]:
        if self._main.extra is None and self.reads_older_files:
            return self._special_map.extra or []
        return self._main.extra or []

    def numbered(self, every_file: bool = False) -> dict[int, Stated]:
        """The tokens that are listed with ids, in the order of those."""
        older = self.configs.get(ADDED_TOKENS, {}) if every_file or self.reads_older_files else {}
        named = (*self.roles.values(), *(self._main.extra or ()))
        special = {token["content"] for token in named if token}
        found = {
            token_id: {"content": token, **({"special": True} if token in special else {})}
            for token, token_id in older.items()
        }
        return dict(sorted((found | (self._main.numbered or {})).items()))


def ids_in(setting: object) -> list[int]:
    """The ids of a setting such as eos_token_id, which holds one or a list."""
    values: list[Any] = setting if isinstance(setting, list) else [setting]
    return [each for each in values if is_id(each)]


def _templates(spec: Spec) -> dict[str, str]:
    stated = spec.data.get("chat_template")
    if isinstance(stated, list):
        entries = spec.children("chat_template")
        return {entry.get("name", str): entry.get("template", str) for entry in entries}
    if isinstance(stated, dict):
        return {name: spec.child("chat_template").get(name, str) for name in stated}
    return {"default": source} if (source := spec.optional("chat_template", str)) else {}
