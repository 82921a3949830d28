"""The JS and CSS in `web/`, joined into the single strings that Streamlit and exports need.

The files are ordinary ES modules, held to two forms so that no build tool is needed:
`import { a, b } from "./file.js";` and `export` in front of a `function` or a `const`.
A module's stylesheet has the same name, and comes along with it. Indentation is removed,
inside a template literal too.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FILES = {path.name: path for path in (Path(__file__).parent / "web").rglob("*.*")}
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "[\w./-]*/([\w-]+)\.js";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const) (\w+))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^\s*(?://.*\n|/\*(?s:.*?)\*/\n)?", re.MULTILINE)


class Bundle(NamedTuple):
    js: str  # defines `modules`, which holds each module's exports by its name
    css: str


def web_file(name: str) -> str:
    return _FILES[name].read_text("utf-8")


@cache
def bundle(*entries: str) -> Bundle:
    """These modules and all that they import, each after its imports."""
    scripts = ["const modules = {};"]
    styles = []
    seen = set()

    def add(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        source = web_file(f"{name}.js")
        for _, imported in _IMPORT.findall(source):
            add(imported)
        exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        scripts.append(f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();')
        if f"{name}.css" in _FILES:
            styles.append(web_file(f"{name}.css"))

    for entry in entries:
        add(entry)
    # Streamlit sends both with every rerun, so the comments and the indentation stay behind.
    js, css = (_COMMENT_OR_INDENT.sub("", "\n".join(parts)) for parts in (scripts, styles))
    return Bundle(js, css)
