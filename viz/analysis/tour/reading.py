"""Lessons from TOML. A refusal names the lesson and the key."""

import re
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

from viz.analysis.tour.lesson import Experiment, Lesson, Parameter
from viz.core.errors import TokenizerError, quote

DEFAULT_PART = "Your course"

_NAME = re.compile(r"[\w-]{1,60}")


def parse_lessons(text: str) -> tuple[Lesson, ...]:
    """This checks the file's shape. `viz.pages.lessons` also checks the links against the pages."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise TokenizerError(f"this is not valid TOML: {error}") from None
    lessons: dict[str, Lesson] = {}
    top = _Table(document, [], ["lesson"])
    for number, entries in enumerate(top.tables("lesson", "[[lesson]]"), 1):
        lesson = _lesson(entries, number)
        if lesson.name in lessons:
            problem = f"an earlier lesson is also named {quote(lesson.name)}"
            raise TokenizerError(problem, f"lesson {number}, name")
        lessons[lesson.name] = lesson
    return tuple(lessons.values())


def suggestion(given: str, known: Iterable[str]) -> str:
    """What to write in place of a name that is not known."""
    names = list(known)
    if close := get_close_matches(given, names, 1):
        return f"Did you mean {close[0]}?"
    return f"Use one of {', '.join(names)}."


class _Table:
    """One table of the file. `path` says where it is, such as ["lesson 'a'", "experiment 2"]."""

    def __init__(self, entries: dict[str, Any], path: list[str], keys: Collection[str]) -> None:
        self.entries = entries
        self.path = path
        for key in entries:
            if key not in keys:
                raise self.refuse(quote(key), f"there is no such key. {suggestion(key, keys)}")

    def refuse(self, key: str, problem: str) -> TokenizerError:
        return TokenizerError(problem, ", ".join([*self.path, key]))

    def text(self, key: str, default: str | None = None) -> str:
        """Lines are joined, as in Markdown, and an empty line starts a new paragraph."""
        value = self.entries.get(key, "")
        if not isinstance(value, str):
            raise self.refuse(key, f"expected text in quotes, found {quote(value)}")
        paragraphs = re.split(r"\n\s*\n", value.strip())
        if text := "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs):
            return text
        if default is None:
            raise self.refuse(key, "this is missing or empty")
        return default

    def tables(self, key: str, header: str) -> list[dict[str, Any]]:
        value = self.entries.get(key)
        if not (value and isinstance(value, list) and all(type(each) is dict for each in value)):
            raise self.refuse(key, f"expected one or more, each under a line {header}")
        return value


def _lesson(entries: dict[str, Any], number: int) -> Lesson:
    given = entries.get("name")
    place = f"lesson {quote(given) if given and isinstance(given, str) else number}"
    table = _Table(entries, [place], ["name", "part", "question", "answer", "experiment"])
    name = table.text("name")
    if not _NAME.fullmatch(name):
        raise table.refuse("name", "it goes in links, so use up to 60 letters, digits, - and _")
    experiments = table.tables("experiment", "[[lesson.experiment]]")
    return Lesson(
        name,
        table.text("part", DEFAULT_PART),
        table.text("question"),
        table.text("answer"),
        tuple(
            _experiment(each, [place, f"experiment {index}"])
            for index, each in enumerate(experiments, 1)
        ),
    )


def _experiment(entries: dict[str, Any], path: list[str]) -> Experiment:
    table = _Table(entries, path, ["label", "page", "link", "task", "result"])
    return Experiment(
        table.text("label"),
        table.text("page", "explore").lower(),
        _link(table),
        table.text("task"),
        table.text("result", ""),
    )


def _link(table: _Table) -> dict[str, Parameter]:
    link = table.entries.get("link", {})
    if not isinstance(link, dict):
        example = 'link = { tokenizer = "tiny-bpe", text = "hello" }'
        raise table.refuse("link", f"expected the link's parameters, as in {example}")
    for key, value in link.items():
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str | int) for each in values):
            problem = "expected text, a whole number, true, false or a list of texts"
            raise table.refuse(f"link.{quote(key)}", f"{problem}, found {quote(value)}")
    return link
