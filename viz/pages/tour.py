"""The Tour: the list of lessons. Each lesson then sits above the page that it uses."""

from dataclasses import dataclass
from typing import TypedDict

from viz.analysis.tour import LESSONS, Lesson, Parameter
from viz.framework import Context
from viz.render.listings import Listings, listings


@dataclass(frozen=True)
class Options:
    lesson: str | None = None  # to go straight on to


class ExperimentView(TypedDict):
    label: str
    page: str
    link: dict[str, Parameter]
    task: str
    result: str


class LessonView(TypedDict):
    name: str
    part: str
    question: str
    answer: str
    experiments: list[ExperimentView]


class TourView(TypedDict):
    lessons: list[LessonView]
    missing: str | None  # a lesson that the link names, and this Tour lacks


def view(options: Options, context: Context) -> TourView:
    lessons = _lessons(options, context)
    is_known = any(lesson["name"] == options.lesson for lesson in lessons)
    context.show(options if is_known else Options())
    return TourView(lessons=lessons, missing=None if is_known else options.lesson)


def _lessons(options: Options, context: Context) -> list[LessonView]:
    """A course's own come first, and one that has the name of ours takes its place."""
    lessons: dict[str, Lesson] = {}
    for lesson in [*context.host.lessons, *LESSONS.values()]:
        lessons.setdefault(lesson.name, lesson)
    return [_lesson_view(lesson) for lesson in lessons.values()]


def _lesson_view(lesson: Lesson) -> LessonView:
    return LessonView(
        name=lesson.name,
        part=lesson.part,
        question=lesson.question,
        answer=lesson.answer,
        experiments=[
            ExperimentView(
                label=it.label, page=it.page, link=dict(it.link), task=it.task, result=it.result
            )
            for it in lesson.experiments
        ],
    )


def _textbook(options: Options, context: Context) -> Listings:
    """The source that Show the code displays, on any page."""
    return listings()


ACTIONS = {"lessons": _lessons, "textbook": _textbook}
