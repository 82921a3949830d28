"""Jinja, set up as Transformers sets it up for `apply_chat_template`."""

import json
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import Template, nodes
from jinja2.exceptions import SecurityError
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.runtime import Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from viz.core.aligned import Span

# One moment for all the runs of a job, so that a template which prints the time agrees with itself.
now: ContextVar[datetime] = ContextVar("now")


class Raised(Exception):
    """The template called `raise_exception`."""


@dataclass
class _Output:
    """How much a run has written, and where its `{% generation %}` blocks fell."""

    length: int = 0
    generation: list[Span] = field(default_factory=list)


_output: ContextVar[_Output | None] = ContextVar("output", default=None)


class _Generation(Extension):
    """`{% generation %}` marks what is trained on. It adds no text."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.CallBlock(self.call_method("_body"), [], [], body).set_lineno(line)

    def _body(self, caller: Macro) -> str:
        text: str = caller()
        if output := _output.get():
            output.generation.append((output.length, output.length + len(text)))
        return text


def has_generation_tag(tree: nodes.Template) -> bool:
    extensions = tree.find_all(nodes.ExtensionAttribute)
    return any(node.identifier == _Generation.identifier for node in extensions)


def render_with_generation(template: Template, context: dict[str, Any]) -> tuple[str, list[Span]]:
    """The text, and its `{% generation %}` blocks.

    As in Transformers, a block starts where the output has got to, even inside a macro.
    """
    output, pieces = _Output(), []
    before = _output.set(output)
    try:
        for piece in template.generate(context):
            pieces.append(piece)
            output.length += len(piece)
    finally:
        _output.reset(before)
    return "".join(pieces), output.generation


class _PublicNamespace(Namespace):
    """A namespace with no names that start with an underscore."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        super().__init__()
        for name, value in dict(*args, **kwargs).items():
            self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(name, str) and name.startswith("_"):
            raise SecurityError(f"a name in a namespace must not start with '_', as {name!r} does")
        super().__setitem__(name, value)


class _Dict:
    """Makes dicts, without handing the template the class itself."""

    def __call__(self, /, *args: Any, **kwargs: Any) -> dict[Any, Any]:
        return dict(*args, **kwargs)

    def fromkeys(self, *args: Any) -> dict[Any, Any]:
        return dict.fromkeys(*args)


def tojson(
    x: Any,
    ensure_ascii: bool = False,
    indent: int | str | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    """Unlike Jinja's own filter, this keeps the order of keys and does not escape HTML."""
    return json.dumps(
        x, ensure_ascii=ensure_ascii, indent=indent, separators=separators, sort_keys=sort_keys
    )


def _raise_exception(message: object) -> NoReturn:
    raise Raised(message)


def _strftime_now(format: str) -> str:
    return now.get().strftime(format)


class ChatEnvironment(ImmutableSandboxedEnvironment):
    def __init__(self) -> None:
        super().__init__(
            trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, loopcontrols]
        )
        self.filters["tojson"] = tojson
        self.globals.update(
            raise_exception=_raise_exception,
            strftime_now=_strftime_now,
            dict=_Dict(),
            namespace=_PublicNamespace,
        )
