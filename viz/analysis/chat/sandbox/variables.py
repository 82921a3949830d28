"""Finds the variables that a template reads and leaves to its caller, such as `enable_thinking`."""

from collections.abc import Iterator

from jinja2 import nodes

from viz.analysis.chat.sandbox.protocol import Variable

# Set from the conversation, by Jinja or by the environment.
_PROVIDED = {
    *("messages", "tools", "add_generation_prompt", "continue_final_message"),
    *("loop", "caller", "varargs", "kwargs", "self"),
    *("range", "dict", "namespace", "cycler", "joiner", "lipsum"),
    *("raise_exception", "strftime_now"),
}
_DEFAULTS = ("default", "d")


def variables_of(tree: nodes.Template) -> list[Variable]:
    """A name that the template also sets counts only if it first asks whether the caller did."""
    first_set: dict[str, int] = {macro.name: 0 for macro in tree.find_all(nodes.Macro)}
    read = []
    for name in tree.find_all(nodes.Name):
        if name.ctx == "load":
            read.append(name.name)
        else:
            first_set.setdefault(name.name, 0 if name.ctx == "param" else name.lineno)
    asked = {
        check.node.name
        for check in tree.find_all((nodes.Test, nodes.Filter))
        if isinstance(check, nodes.Test | nodes.Filter)
        and check.name in ("defined", "undefined", *_DEFAULTS)
        and isinstance(check.node, nodes.Name)
        and check.lineno <= first_set.get(check.node.name, 0)
    }
    switches = _switches(tree)
    return [
        Variable(name, name in switches or name.startswith("enable_"))
        for name in dict.fromkeys(read)
        if (name not in first_set or name in asked) and name not in _PROVIDED
    ]


def _switches(tree: nodes.Template) -> set[str]:
    """Names that are set to or compared with true or false, or that only ever decide an `if`."""
    switches, others = set(), set()
    for parent, name in _uses(tree):
        siblings = [*parent.iter_child_nodes()]
        siblings += [node.expr for node in siblings if isinstance(node, nodes.Operand)]
        if isinstance(parent, nodes.Test):
            if parent.name in ("true", "false", "boolean"):
                switches.add(name.name)
            elif parent.name not in ("defined", "undefined", "none", "sameas"):
                others.add(name.name)
        elif isinstance(
            parent, nodes.Assign | nodes.Compare | nodes.Filter | nodes.CondExpr
        ) and any(
            isinstance(node, nodes.Const) and isinstance(node.value, bool) for node in siblings
        ):
            switches.add(name.name)
        elif name.ctx == "load" and not _decides(parent, name):
            others.add(name.name)
    return switches | ({name.name for _, name in _uses(tree)} - others)


def _decides(parent: nodes.Node, name: nodes.Name) -> bool:
    if isinstance(parent, nodes.If | nodes.CondExpr):
        return parent.test is name
    return isinstance(parent, nodes.Not | nodes.And)


def _uses(node: nodes.Node) -> Iterator[tuple[nodes.Node, nodes.Name]]:
    for child in node.iter_child_nodes():
        if isinstance(child, nodes.Name):
            yield node, child
        else:
            yield from _uses(child)
