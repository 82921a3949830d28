"""A course's own lessons: the file is read, and each link is checked against its page."""

from importlib import import_module
from pathlib import Path

from viz.analysis.tour import Experiment, Lesson, parse_lessons
from viz.analysis.tour.reading import suggestion
from viz.analysis.training.presets import PRESETS
from viz.core.errors import TokenizerError, quote
from viz.framework.options import declared
from viz.pages import PAGES

MOST_BYTES = 1_000_000

_LESSON_PAGES = [name for name in PAGES if name != "tour"]


def read_lessons(path: Path) -> tuple[Lesson, ...]:
    """A `TokenizerError` names the file, the lesson and the key at fault."""
    try:
        lessons = parse_lessons(_text_of(path))
        for lesson in lessons:
            for number, experiment in enumerate(lesson.experiments, 1):
                _check_link(experiment, f"lesson {quote(lesson.name)}, experiment {number}")
    except TokenizerError as error:
        raise TokenizerError(str(error), path.name) from None
    return lessons


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise TokenizerError("a file of lessons may have up to 1 MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise TokenizerError(f"this cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise TokenizerError("this is not UTF-8. Save it as UTF-8, as TOML requires") from None


def _check_link(experiment: Experiment, place: str) -> None:
    """A page opens whatever its link holds, so a mistake there would pass without a word."""
    page = experiment.page
    if page not in _LESSON_PAGES:
        problem = f"a lesson cannot open {quote(page)}. {suggestion(page, _LESSON_PAGES)}"
        raise TokenizerError(problem, f"{place}, page")
    all_options = declared(import_module(f"viz.pages.{page}").Options)
    options = {each.param: each for each in all_options if each.rules.linked}
    for key, value in experiment.link.items():
        if key not in options:
            problem = f"{PAGES[page].title} has no such parameter. {suggestion(key, options)}"
            raise TokenizerError(problem, f"{place}, link.{quote(key)}")
        option = options[key]
        choices = PRESETS if key == "preset" else option.rules.choices
        given = _as_in_a_link(value)
        is_read_back = _as_in_a_link(option.read(given)) == given
        if is_read_back and (choices is None or all(each in choices for each in given)):
            continue
        if choices:
            advice = suggestion(str(value), choices)
        elif option.kind is bool:
            advice = "Use true or false, with no quotes."
        elif option.kind is int:
            advice = f"Use a whole number from {option.rules.least} up."
        else:
            advice = "Use one text."
        raise TokenizerError(f"{quote(value)} does not fit. {advice}", f"{place}, link.{key}")


def _as_in_a_link(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [str(int(each) if isinstance(each, bool) else each) for each in values]
