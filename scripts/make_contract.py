"""Writes `viz/web/contract/`: the browser's types and its list of pages, from the Python.

    python -m scripts.make_contract

Each Python module that declares view data gets a `.d.ts` file at the same path. A test fails if the
files are out of date.
"""

import ast
import collections.abc
import dataclasses
import inspect
import json
import pkgutil
import posixpath
import shutil
import types
import typing
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from viz.framework import Download, Json
from viz.framework.options import declared, resets_of
from viz.pages import PAGES

FOLDER = Path(__file__).parent.parent / "viz" / "web" / "contract"
HEADING = "// Written by `python -m scripts.make_contract` from {}. Do not edit.\n"
PACKAGES = ("viz.render", "viz.framework", "viz.pages")
INDEX = "index"

SIMPLE: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    None: "null",
    type(None): "null",
    object: "unknown",
    Any: "unknown",
    Download: "null",  # the browser saves the file, and the action has no result
}
LISTS = (list, collections.abc.Sequence)
MAPPINGS = (dict, collections.abc.Mapping)


def path_of(module: str) -> str:
    return module.removeprefix("viz.").replace(".", "/")


def is_named_tuple(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, tuple) and hasattr(hint, "_fields")


def interface(name: str, members: list[str]) -> str:
    return f"export interface {name} {{\n" + "".join(f"  {line};\n" for line in members) + "}\n"


class Contract:
    """The declarations so far, by the path of their file and then by name."""

    def __init__(self) -> None:
        self.files: dict[str, dict[str, str]] = defaultdict(dict)

    def type_of(self, hint: Any, file: str) -> str:
        """The TypeScript for a Python type once it has been through JSON, as written in `file`."""
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is None and hint in SIMPLE:
            return SIMPLE[hint]
        if typing.is_typeddict(hint) or is_named_tuple(hint):
            return self.reference(self.declare_record(hint), hint.__name__, file)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        parts = [self.type_of(each, file) for each in arguments if each is not ...]
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(parts))
        if origin in (Json, typing.Required, typing.NotRequired):
            return parts[0]
        if origin in LISTS or (origin is tuple and ... in arguments):
            return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
        if origin is tuple:
            return f"[{', '.join(parts)}]"
        if origin in MAPPINGS:
            return f"Record<{parts[0]}, {parts[1]}>"
        raise TypeError(f"{file}: {hint!r} cannot be sent to the browser")

    def reference(self, home: str, name: str, file: str) -> str:
        if home == file:
            return name
        relative = posixpath.relpath(f"/{home}", posixpath.dirname(f"/{file}"))
        return f'import("{"" if relative.startswith(".") else "./"}{relative}.js").{name}'

    def declare_record(self, record: Any) -> str:
        file, name = path_of(record.__module__), record.__name__
        if name in self.files[file]:
            return file
        self.files[file][name] = ""  # it may refer to itself
        hints = get_type_hints(record)
        members = {key: self.type_of(hint, file) for key, hint in hints.items()}
        if is_named_tuple(record):
            labelled = ", ".join(f"{key}: {member}" for key, member in members.items())
            self.files[file][name] = f"export type {name} = [{labelled}];\n"
        else:
            marks = {key: "?" if key in record.__optional_keys__ else "" for key in members}
            lines = [f"{key}{marks[key]}: {member}" for key, member in members.items()]
            self.files[file][name] = interface(name, lines)
        return file

    def declare_options(self, options: Any) -> str:
        """A page's options, or an action's arguments, under the names of their parameters."""
        file, hints = path_of(options.__module__), get_type_hints(options)
        lines = [f"{o.param}: {self.type_of(hints[o.name], file)}" for o in declared(options)]
        self.files[file][options.__name__] = interface(options.__name__, lines)
        return self.reference(file, options.__name__, INDEX)

    def declare_module(self, module: types.ModuleType) -> None:
        """Its TypedDicts, and the names that it gives to unions of them or of fixed values."""
        file = path_of(module.__name__)
        for name in top_level_names(module):
            value = getattr(module, name, None)
            if typing.is_typeddict(value):
                self.declare_record(value)
            elif is_union_for_the_browser(value):
                self.files[file][name] = f"export type {name} = {self.type_of(value, file)};\n"

    def declare_page(self, name: str) -> str:
        page = import_module(f"viz.pages.{name}")
        view = get_type_hints(page.view)["return"] if hasattr(page, "view") else None
        lines = [
            f"  {name}: {{",
            f"    options: {self.declare_options(page.Options)};",
            f"    view: {self.type_of(view, INDEX)};",
            "    actions: {",
        ]
        for action, function in getattr(page, "ACTIONS", {}).items():
            signature = inspect.signature(function, eval_str=True)
            extra = [each.annotation for each in signature.parameters.values()][2:]
            has_arguments = extra and dataclasses.is_dataclass(extra[0])
            arguments = self.declare_options(extra[0]) if has_arguments else "Record<string, never>"
            result = self.type_of(signature.return_annotation, INDEX)
            lines.append(f"      {action}: {{ arguments: {arguments}; result: {result} }};")
        return "\n".join([*lines, "    };", "  };\n"])


def is_union_for_the_browser(value: object) -> bool:
    if get_origin(value) in (typing.Union, types.UnionType):
        return any(map(typing.is_typeddict, get_args(value)))
    return get_origin(value) is Literal


def top_level_names(module: types.ModuleType) -> Iterator[str]:
    """The public names that a module defines, and does not merely import."""
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                if not name.startswith("_"):
                    yield name


def page_list() -> str:
    pages = {}
    for name, page in PAGES.items():
        options = import_module(f"viz.pages.{name}").Options
        naming = {each.param: each.rules.names for each in declared(options) if each.rules.names}
        params = [each.param for each in declared(options)]
        resets = resets_of(options())
        pages[name] = page._asdict() | {"params": params, "names": naming, "resets": resets}
    return (
        HEADING.format("viz/pages/")
        + '/** @type {Record<import("./index.js").PageName, import("./index.js").Listed>} */\n'
        + f"export const PAGES = {json.dumps(pages, indent=2)};\n"
    )


LISTED = [
    "title: string",
    "picks: string | null",
    "carries: string[]",
    "texts: string[]",
    "params: string[]",
    'names: Record<string, "tokenizer" | "corpus">',
    "resets: Record<string, string[]>",
]


def contract_files() -> dict[str, str]:
    """The content of each file, by its path in the folder."""
    contract = Contract()
    for package in map(import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            contract.declare_module(import_module(found.name))
    pages = "".join(contract.declare_page(name) for name in [*PAGES, "picker"])
    contract.files[INDEX] = {
        "Listed": interface("Listed", LISTED),
        "PageName": f"export type PageName = {' | '.join(map(json.dumps, PAGES))};\n",
        "Pages": f"export interface Pages {{\n{pages}}}\n",
    }
    files = {"page-list.js": page_list()}
    for file, declarations in contract.files.items():
        source = "viz/pages/" if file == INDEX else f"viz.{file.replace('/', '.')}"
        ordered = [declarations[name] for name in sorted(declarations)]
        files[f"{file}.d.ts"] = "\n".join([HEADING.format(source), *ordered])
    return files


def main() -> None:
    files = contract_files()
    shutil.rmtree(FOLDER, ignore_errors=True)
    for name, content in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(content, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
