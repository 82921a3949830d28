"""Chooses the template for a conversation."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.loading.model_settings import ModelSettings

CHATML = "chatml"
_KEY = "chat_template"
# A `\n` beside a Jinja tag, or a `\"` that opens a string, as only a string of JSON has them.
_ESCAPED = re.compile(r'[%}]\}\\n|\\n\s*\{[%{]|[\[( ]\\"\w+\\"')


@dataclass(frozen=True)
class ChatTemplate:
    source: str
    name: str | None  # among the tokenizer's templates, or None for any other
    stand_in: bool = False  # it is our own ChatML, which no model was trained on
    taken_from: str | None = None  # the JSON that it was given in, such as "a config file"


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
    if template == CHATML:
        return chatml()
    given = _out_of_json(template, has_tools) or ChatTemplate(template, None)
    # A text that is the tokenizer's own is named so, and an edited stand-in is still no model's.
    name = next((name for name, source in named.items() if source == given.source), None)
    heading = chatml().source.partition("\n")[0]
    return replace(given, name=name, stand_in=name is None and heading in given.source)


def _out_of_json(text: str, has_tools: bool) -> ChatTemplate | None:
    """The template in a tokenizer_config.json, in its one line, or in that line's string."""
    text = text.removeprefix("\ufeff").strip().removesuffix(",")
    if text.startswith(f'"{_KEY}"'):
        text = f"{{{text}}}"
    elif not text.startswith(('"', '{"')) and "\n" not in text and _ESCAPED.search(text):
        text = f'"{text}"'
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(value, str) and "{%" in value:
        return ChatTemplate(value, None, taken_from="a string of JSON")
    if isinstance(value, dict) and (_KEY in value or "tokenizer_class" in value):
        return ChatTemplate(_in_config(value, has_tools), None, taken_from="a settings file")
    return None


def _in_config(config: Document, has_tools: bool) -> str:
    found = config.get(_KEY)
    if isinstance(found, list):
        entries = [entry for entry in found if isinstance(entry, dict)]
        found = {str(entry.get("name")): entry.get("template") for entry in entries}
    if isinstance(found, dict) and found:
        names = ["tool_use"] * has_tools + ["default", *found]
        found = next(found[name] for name in names if name in found)
    if not isinstance(found, str):
        raise TokenizerError(
            "this settings file holds no chat template. Look for chat_template.jinja beside it"
        )
    return found
