"""The Python code that a site carries, and the licences of all that it copies."""

import io
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import Template

from viz.site import runtime

_VIZ = Path(__file__).parents[1]
# Each runs without its compiled part. They are copied from this installation, by distribution.
_PURE_PYTHON = {"jinja2": "jinja2", "markupsafe": "markupsafe", "protobuf": "google.protobuf"}
_LICENSED = (*_PURE_PYTHON, "plotly", "regex")
# Of our own files, those that no browser's Python reads.
_LEFT_OUT = ("cli.py", "commands/", "data/", "site/licences/", "ui/", "web/site/")


def archive() -> bytes:
    """A zip file to unpack into site-packages. The same code gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, path in sorted(_source_files()):
            zipped.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _source_files() -> Iterator[tuple[str, Path]]:
    for path in _VIZ.rglob("[!.]*.*"):
        name = path.relative_to(_VIZ).as_posix()
        if not name.startswith(_LEFT_OUT) and not name.endswith((".pyc", ".d.ts")):
            yield f"viz/{name}", path
    for package in _PURE_PYTHON.values():
        folder = Path(str(files(package)))
        for path in folder.rglob("*.py"):
            yield f"{package.replace('.', '/')}/{path.relative_to(folder).as_posix()}", path


def licences() -> dict[str, bytes]:
    """By file name. Pyodide comes with no licence files, so `licences/` has those of its parts."""
    texts = {path.name: path.read_bytes() for path in (_VIZ / "site" / "licences").iterdir()}
    readme = Template(texts["README.txt"].decode()).substitute(version=runtime.VERSION)
    texts["README.txt"] = readme.encode()
    for name in _LICENSED:
        installed = distribution(name).files or ()
        found = [f for f in installed if f.match("*.dist-info/LICENSE*") or f.match("licenses/*")]
        texts[f"{name}.txt"] = b"\n".join(file.read_binary() for file in found)
    return texts
