"""The JS and CSS in `web/`, for the server and for pages that work offline.

The JS is plain ES modules, and the browser runs them as they are. A module's stylesheet has the
same name, and comes along with it. A module is named by its path in `web/`, such as `lib/dom.js`.
"""

import base64
import hashlib
import html
import json
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

_WEB = Path(__file__).parents[1] / "web"
# A static import, up to its path. The formatter keeps each at the start of a line.
_IMPORT = re.compile(r'^((?:import|export) [\w\s{},*]+ from )"(\.[^"]+)"', re.MULTILINE)
_OFFLINE_PREFIX = "tokentrace/"
_IN_CHECKOUT = (_WEB.parents[1] / "pyproject.toml").is_file()

_last_edits: dict[Path, int] = {}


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
            for cached in (web_file, modules, version, imports_of, served_file, _import_map):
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


def _as_data_url(module: str) -> str:
    """A module in a data URL has no folder, so it imports by the names in the import map."""
    source = _IMPORT.sub(
        lambda found: f'{found[1]}"{_OFFLINE_PREFIX}{_resolved(module, found[2])}"',
        web_file(module),
    )
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()


@cache
def _import_map(entry: str) -> str:
    imports = {_OFFLINE_PREFIX + module: _as_data_url(module) for module in imports_of(entry)}
    return json.dumps({"imports": imports})


def offline_page(entry: str, title: str, data: object) -> str:
    """One HTML file that calls the module's `start(root, data)`, and needs no server."""
    return Template(web_file("lib/offline.html")).substitute(
        title=html.escape(title),
        css=stylesheet(entry) + web_file("lib/offline.css"),
        imports=_import_map(entry),
        entry=_OFFLINE_PREFIX + entry,
        # With no `<` left, nothing in the data can end its script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def notebook_frame(page: str, title: str) -> str:
    """A page in a frame, which keeps it apart from the notebook's scripts and styles."""
    return (
        f'<iframe title="{html.escape(title)}" sandbox="allow-scripts allow-downloads" '
        f'srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 720px; border: 0; resize: vertical"></iframe>'
    )
