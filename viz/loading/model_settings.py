"""What a model's files say about its tokenizer, apart from the pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from viz.core.spec import Document

# The roles that Transformers knows for every model. A model may name more, such as "image".
ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")


@dataclass(frozen=True)
class ModelSettings:
    """Empty for a file that came alone. Treat the mappings as read-only."""

    # The token that has each role, such as {"eos": "<|im_end|>"}. It may be missing from the
    # vocabulary, where the files are at fault.
    roles: Mapping[str, str] = field(default_factory=dict)
    # Jinja source by name. Most models have one, named "default"; some add "tool_use" or "rag".
    chat_templates: Mapping[str, str] = field(default_factory=dict)
    # The tokens that end generation, where the model lists them apart from its "eos".
    stop_tokens: tuple[str, ...] = ()
    # Added tokens that tokenizer.json lacks, and only the files beside it list.
    settings_only: tuple[str, ...] = ()
    # Control tokens are sought in a chat template's text, but in no other.
    control_as_text: bool = False
    # Such as "o200k_base", for a tokenizer that was loaded by one of OpenAI's names.
    openai_encoding: str = ""
    # The JSON settings files as they came, by their usual names, such as "config.json".
    configs: Mapping[str, Document] = field(default_factory=dict, repr=False)

    @property
    def chat_template(self) -> str | None:
        """The template named "default", or else the first."""
        return self.chat_templates.get("default", next(iter(self.chat_templates.values()), None))

    def roles_of(self, token: str) -> list[str]:
        return [role for role, holder in self.roles.items() if holder == token]

    def template_variables(self) -> dict[str, str]:
        """The roles as a chat template names them, such as {"eos_token": "<|im_end|>"}."""
        return {f"{role}_token": token for role, token in self.roles.items()}
