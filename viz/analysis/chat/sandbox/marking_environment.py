"""The chat environment again, with every way of making a string passing the marks on."""

import re
from array import array
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import count
from typing import Any

from jinja2 import Template, nodes, pass_environment
from jinja2.environment import Environment
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from viz.analysis.chat.sandbox import operations
from viz.analysis.chat.sandbox.environment import ChatEnvironment
from viz.analysis.chat.sandbox.limits import check_length
from viz.analysis.chat.sandbox.marked import (
    concatenate,
    filled,
    marked,
    marks_of,
    real_constant,
    same,
)
from viz.analysis.chat.sandbox.serializing import marked_tojson, text_of

_LINES = re.compile(r"[^\n]*\n|[^\n]+")


class MarkingEnvironment(ChatEnvironment):
    """Holds one template, whose literal strings it keeps."""

    intercepted_binops = frozenset("+*%")
    concat = staticmethod(concatenate)

    def __init__(self, source: str) -> None:
        super().__init__()
        self.optimized = False  # working out constants early would lose their marks
        for name, rule in operations.FILTER_RULES.items():
            self.filters[name] = _marking_filter(self.filters[name], rule)
        self.filters.update(tojson=marked_tojson, join=_join, format=_format)
        tests: dict[str, Any] = self.tests
        tests.update({name: _on_real_constants(test) for name, test in tests.items()})
        tree = _Rewriter(self, source).visit(self.parse(source))
        self.template: Template = self.from_string(tree.set_environment(self))

    def write(self, line: int, *values: object) -> str:
        """The values as one text. What has no author yet is given to this line."""
        text = text_of(values[0]) if len(values) == 1 else concatenate(map(text_of, values))
        before = marks_of(text)
        marks = filled(before, -line)
        return text if marks is before else marked(text, marks)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "+" and isinstance(left, str) and isinstance(right, str):
            return operations.add(left, right)
        if operator == "%" and isinstance(left, str):
            return _percent(left, right)
        if operator == "*":
            text, times = (right, left) if isinstance(left, int) else (left, right)
            if isinstance(text, str) and isinstance(times, int):
                check_length(len(text) * times)
                return marked(text * times, marks_of(text) * times)
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function == self.write:
            return function(*args)
        # The sandbox hands out `format` inside a wrapper.
        text = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if not isinstance(text, str):
            return super().call(context, function, *args, **kwargs)
        kwargs = {key: kwargs[key] for key in kwargs.keys() - {"_loop_vars", "_block_vars"}}
        name = function.__name__
        if name == "encode":
            raise TypeError("bytes carry no marks")  # so the authors are estimated
        if name == "join":
            items: list[str] = list(*args)
            return operations.checked(function(items), operations.join(text, items))
        result = function(*args, **kwargs)
        if name == "format":
            return operations.formatted(
                result, text, lambda change: function(*map(change, args), **_map(change, kwargs))
            )
        if name == "format_map":
            return operations.formatted(result, text, lambda change: function(_map(change, *args)))
        rule = operations.METHOD_RULES.get(name)
        return rule(result, text, *args, **kwargs) if rule else result


def _map(change: Callable[[Any], Any], values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: change(value) for key, value in values.items()}


def _percent(pattern: str, values: Any) -> str:
    def run(change: Callable[[Any], Any]) -> str:
        if isinstance(values, tuple):
            return pattern % tuple(map(change, values))
        by_name = isinstance(values, dict) and "%(" in pattern
        return pattern % (_map(change, values) if by_name else change(values))

    return operations.formatted(pattern % values, pattern, run)


def _format(pattern: object, *args: Any, **kwargs: Any) -> str:
    return _percent(text_of(pattern), kwargs or args)


@pass_environment
def _join(
    environment: Environment, value: Iterable[Any], d: str = "", attribute: str | None = None
) -> str:
    if attribute is not None:
        value = map(make_attrgetter(environment, attribute), value)
    return operations.join(text_of(d), value)


def _marking_filter(original: Callable[..., Any], rule: operations.Rule) -> Callable[..., Any]:
    at = 1 if hasattr(original, "jinja_pass_arg") else 0  # Jinja may pass its context first

    @wraps(original)
    def marking(*args: Any, **kwargs: Any) -> Any:
        text = args[at] if isinstance(args[at], str) else text_of(args[at])
        return rule(original(*args, **kwargs), text, *args[at + 1 :], **kwargs)

    return marking


def _on_real_constants(test: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(test)
    def testing(*args: Any, **kwargs: Any) -> Any:
        return test(*map(real_constant, args), **kwargs)

    return testing


class _Rewriter(NodeTransformer):
    """Swaps each literal for a marked one, and sends `{{ }}` and `~` through `write`."""

    def __init__(self, environment: MarkingEnvironment, source: str) -> None:
        self._environment = environment
        self._names = (f"literal_{number}" for number in count())
        # A newline in a quoted string is a new line of the template, unless it was written `\n`.
        self._long_strings: dict[tuple[int, str], list[str]] = {}
        for line, kind, spelled in environment.lex(source):
            if kind == "string" and "\n" in spelled:
                lines = [_unescape(text) for text in _LINES.findall(spelled[1:-1])]
                self._long_strings[line, "".join(lines)] = lines

    def visit_TemplateData(self, node: nodes.TemplateData) -> nodes.Expr:
        return self._literal(_LINES.findall(node.data), node.lineno)

    def visit_Const(self, node: nodes.Const) -> nodes.Expr:
        if not isinstance(node.value, str):
            return node
        lines = self._long_strings.get((node.lineno, node.value), [node.value])
        return self._literal(lines, node.lineno)

    def visit_Output(self, node: nodes.Output) -> nodes.Output:
        node.nodes = [
            self.visit(child) if isinstance(child, nodes.TemplateData) else self._write(child)
            for child in node.nodes
        ]
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Expr:
        return self._write(*node.nodes)

    def _write(self, *values: nodes.Expr) -> nodes.Expr:
        line = values[0].lineno
        arguments = [nodes.Const(line), *map(self.visit, values)]
        return nodes.Call(
            nodes.EnvironmentAttribute("write"), arguments, [], None, None, lineno=line
        )

    def _literal(self, lines: list[str], first: int) -> nodes.Expr:
        marks = array("i")
        for number, text in enumerate(lines, first):
            marks += same(-number, len(text))
        name = next(self._names)
        setattr(self._environment, name, marked("".join(lines), marks))
        return nodes.EnvironmentAttribute(name, lineno=first)


def _unescape(spelled: str) -> str:
    return spelled.encode("ascii", "backslashreplace").decode("unicode-escape")
