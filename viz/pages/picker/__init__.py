"""The tokenizer picker, which every page shares. `web/shell/picker.js` draws it."""

from dataclasses import dataclass
from typing import TypedDict
from weakref import WeakKeyDictionary

from viz.analysis.summary import summary
from viz.core.pipeline import Pipeline
from viz.framework import Context, Download, download, option
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED
from viz.loading.files import MAX_FILE_BYTES
from viz.loading.well_known import WELL_KNOWN
from viz.pages.picker.adding import add, needed
from viz.saving.export import differences, to_json
from viz.saving.folder import folder_files, folder_zip

_GROUPS = {"today": "Today's models", "classic": "Classics"}


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")


class Entry(TypedDict):
    name: str
    title: str
    about: str
    group: str


class Catalogue(TypedDict):
    entries: list[Entry]
    mostFileBytes: int


class Question(TypedDict):
    key: str
    question: str
    options: list[tuple[str, str]]  # empty for free text
    answer: str
    hint: str


class Description(TypedDict):
    key: str  # what an option calls it
    name: str
    summary: str
    warnings: list[str]  # what the visitor should act on
    notes: list[str]  # the rest of what had to be done or assumed to read it
    assumptions: list[Question]
    differences: list[str]  # where a downloaded tokenizer.json can only come near


class Made(TypedDict):
    """A tokenizer that a page made, as files for `page.adopt` to keep in the browser."""

    name: str
    files: dict[str, str]


# A pipeline's summary and differences, which take a pass over its vocabulary.
_surveys: WeakKeyDictionary[Pipeline, tuple[str, list[str]]] = WeakKeyDictionary()


def made(loaded: Loaded) -> Made:
    return Made(name=loaded.name, files=folder_files(loaded, for_tokentrace=True))


def tokenizer_file(loaded: Loaded) -> Download:
    return download("tokenizer.json", "application/json", to_json(loaded.pipeline))


def folder_download(loaded: Loaded) -> Download:
    return download("tokenizer.zip", "application/zip", folder_zip(loaded))


def describe(key: str, loaded: Loaded) -> Description:
    pipeline = loaded.pipeline
    if pipeline not in _surveys:
        _surveys[pipeline] = summary(pipeline), differences(pipeline)
    in_brief, inexact = _surveys[pipeline]
    questions = [
        Question(
            key=each.key,
            question=each.question[0].upper() + each.question[1:],
            options=list(each.options.items()),
            answer=each.answer,
            hint=each.hint,
        )
        for each in loaded.assumptions
    ]
    return Description(
        key=key,
        name=loaded.name,
        summary=in_brief,
        warnings=list(loaded.warnings),
        notes=[note for note in loaded.notes if note not in loaded.warnings],
        assumptions=questions,
        differences=inexact,
    )


def _catalogue(options: Options, context: Context) -> Catalogue:
    given = [
        Entry(name=name, title=name, about=summary(loaded.pipeline), group="On this server")
        for name, loaded in context.host.files.items()
    ]
    known = [
        Entry(name=name, title=each.title, about=each.description, group=_GROUPS[each.group])
        for name, each in WELL_KNOWN.items()
        if context.host.shared.offers(name)
    ]
    bundled = [
        Entry(name=name, title=each.title, about=each.description, group="Small, and work offline")
        for name, each in BUNDLED.items()
    ]
    return Catalogue(entries=[*given, *known, *bundled], mostFileBytes=MAX_FILE_BYTES)


def _open(options: Options, context: Context) -> str:
    """Load a tokenizer before a page changes to it, and give the value to keep in an option."""
    return context.key_of(context.tokenizer(options.tokenizer))


def _file(options: Options, context: Context) -> Download:
    return context.run("Writing the file", tokenizer_file, context.tokenizer(options.tokenizer))


def _folder(options: Options, context: Context) -> Download:
    return context.run("Writing the folder", folder_download, context.tokenizer(options.tokenizer))


ACTIONS = {
    "catalogue": _catalogue,
    "open": _open,
    "needed": needed,
    "add": add,
    "file": _file,
    "folder": _folder,
}
