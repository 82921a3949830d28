"""The Tour's lessons: our own, in `lessons.toml`, and the reader that a course's file shares."""

from pathlib import Path

from viz.analysis.tour.lesson import Experiment, Lesson, Parameter
from viz.analysis.tour.reading import parse_lessons

__all__ = ["LESSONS", "LESSONS_FILE", "Experiment", "Lesson", "Parameter", "parse_lessons"]

LESSONS_FILE = Path(__file__).with_name("lessons.toml")
LESSONS = {lesson.name: lesson for lesson in parse_lessons(LESSONS_FILE.read_text("utf-8"))}
