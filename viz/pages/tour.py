"""The Tour: the list of lessons. Each lesson then sits above the page that it uses."""

from dataclasses import dataclass
from typing import TypedDict

from viz.analysis.tour import LESSONS, PARTS
from viz.analysis.tour.lesson import Parameter
from viz.framework import Context, option
from viz.render.listings import Listings, listings


@dataclass(frozen=True)
class Options:
    lesson: str | None = option(None, choices=LESSONS)  # to go straight on to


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


def view(options: Options, context: Context) -> TourView:
    context.show(options)
    return TourView(lessons=_lessons(options, context))


def _lessons(options: Options, context: Context) -> list[LessonView]:
    return [
        LessonView(
            name=name,
            part=part,
            question=lesson.question,
            answer=lesson.answer,
            experiments=[
                ExperimentView(
                    label=it.label, page=it.page, link=dict(it.link), task=it.task, result=it.result
                )
                for it in lesson.experiments
            ],
        )
        for part, lessons in PARTS.items()
        for name, lesson in lessons.items()
    ]


def _textbook(options: Options, context: Context) -> Listings:
    """The source that Show the code displays, on any page."""
    return listings()


ACTIONS = {"lessons": _lessons, "textbook": _textbook}
