"""Chooses the template for a conversation."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from viz.core.errors import TokenizerError, quote
from viz.loading.model_settings import ModelSettings

CHATML = "chatml"


@dataclass(frozen=True)
class ChatTemplate:
    source: str
    name: str | None  # among the tokenizer's templates, or None for any other
    stand_in: bool = False  # it is our own ChatML, which no model was trained on


@cache
def chatml() -> ChatTemplate:
    source = files(__package__).joinpath("chatml.jinja").read_text(encoding="utf-8")
    return ChatTemplate(source, None, stand_in=True)


def choose_template(settings: ModelSettings, template: str | None, has_tools: bool) -> ChatTemplate:
    """`template` is Jinja source, the name of one of the tokenizer's templates, or "chatml"."""
    named = settings.chat_templates
    if template is None:
        if not named:
            raise TokenizerError(
                "this tokenizer comes with no chat template. Give one, or give "
                f'"{CHATML}" as the template for a plain one of tokentrace\'s own'
            )
        template = "tool_use" if has_tools and "tool_use" in named else "default"
        if template not in named:
            raise TokenizerError(
                "this tokenizer has no default chat template. Give one of these as the template: "
                + ", ".join(map(quote, named))
            )
    if not isinstance(template, str):
        raise TokenizerError(f"the template must be Jinja source, not {type(template).__name__}")
    if template in named:
        return ChatTemplate(named[template], template)
    return chatml() if template == CHATML else ChatTemplate(template, None)
