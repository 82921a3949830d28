"""The JS and CSS in `web/`, for the server and for views that need none.

The JS is plain ES modules, and the browser runs them as they are. A module's stylesheet has the
same name, and comes along with it. A module is named by its path in `web/`, such as `lib/dom.js`.
"""

import hashlib
import html
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypedDict

from viz.render.packing import packed

_WEB = Path(__file__).parents[1] / "web"
# A static import, up to its path. The formatter keeps each at the start of a line.
_IMPORT = re.compile(r'^((?:import|export) [\w\s{},*]+ from )"(\.[^"]+)"', re.MULTILINE)
# Comments that have their lines to themselves, and JSDoc anywhere.
_COMMENT = re.compile(r"^ *//.*\n|/\*\*(?s:.*?)\*/", re.MULTILINE)
_NEEDS_SCRIPTS = "This tokentrace view needs JavaScript. In Jupyter, trust the notebook to see it."
_IN_CHECKOUT = (_WEB.parents[1] / "pyproject.toml").is_file()

_last_edits: dict[Path, int] = {}


class Code(TypedDict):
    """What a view needs to run with no server, for `embed/mount.js`."""

    modules: list[str]  # the entry is last. Each imports an earlier one as "module:INDEX"
    css: str


@cache
def web_file(name: str) -> str:
    return (_WEB / name).read_text("utf-8")


@cache
def modules() -> list[str]:
    return sorted(path.relative_to(_WEB).as_posix() for path in _WEB.rglob("*.js"))


@cache
def version() -> str:
    """It changes whenever the browser code does."""
    content = b"".join(path.read_bytes() for path in sorted(_WEB.rglob("*.*")))
    return hashlib.sha256(content).hexdigest()[:12]


def forget_if_edited() -> None:
    """In a checkout, an edit to the browser code shows on the next reload."""
    global _last_edits
    if _IN_CHECKOUT:
        edits = {path: path.stat().st_mtime_ns for path in _WEB.rglob("*.*")}
        if _last_edits and edits != _last_edits:
            kept = (web_file, modules, version, imports_of, served_file, packed_code, inline)
            for cached in kept:
                cached.cache_clear()
        _last_edits = edits


def _resolved(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


@cache
def imports_of(*entries: str) -> list[str]:
    """These modules and all that they import, each after its imports."""
    ordered: list[str] = []
    seen: set[str] = set()

    def add(module: str) -> None:
        if module not in seen:
            seen.add(module)
            for _, path in _IMPORT.findall(web_file(module)):
                add(_resolved(module, path))
            ordered.append(module)

    for entry in entries:
        add(entry)
    return ordered


def stylesheet(*entries: str) -> str:
    names = [module.removesuffix(".js") + ".css" for module in imports_of(*entries)]
    return "\n".join(web_file(name) for name in names if (_WEB / name).is_file())


def served_names() -> list[str]:
    """The files that the app's pages fetch."""
    return [*modules(), "app.css", "plotly.js"]


@cache
def served_file(name: str) -> str:
    if name == "plotly.js":
        return (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    if name == "app.css":
        pages = [module for module in modules() if module.endswith("/page.js")]
        return stylesheet("shell/main.js", *pages)
    return web_file(name)


@cache
def packed_code(entry: str) -> str:
    """The `Code` of a module that exports `start(root, data, hooks)`."""
    names = imports_of(entry)

    def linked(module: str) -> str:
        return _IMPORT.sub(
            lambda found: f'{found[1]}"module:{names.index(_resolved(module, found[2]))}"',
            _COMMENT.sub("", web_file(module)),
        )

    css = stylesheet(entry) + web_file("embed/frame.css")
    return packed(Code(modules=list(map(linked, names)), css=css))


@cache
def inline(entry: str) -> str:
    """A small module and its imports as one. They must not declare the same name."""
    source = "".join(_COMMENT.sub("", web_file(module)) for module in imports_of(entry))
    return _IMPORT.sub("", source)


def element_html(entry: str, data: object) -> str:
    """HTML that draws a view in any page. It is ASCII, and holds the data only as base64."""
    name = f"tokentrace-{version()}"
    return (
        f'<div><{name} data-code="{packed_code(entry)}" data-view="{packed(data)}">'
        f"{_NEEDS_SCRIPTS}</{name}></div>\n"
        f'<script type="module">{inline("embed/element.js")}defineElement("{name}");</script>'
    )


def offline_page(entry: str, title: str, data: object) -> str:
    """The same view as a whole page."""
    page = Template(web_file("embed/page.html"))
    return page.substitute(title=html.escape(title), view=element_html(entry, data))
