"""What a lesson is made of. In its prose, tokens stand between backticks, and `·` is a space."""

from collections.abc import Mapping
from dataclasses import dataclass

Parameter = str | int | bool | list[str | int]


@dataclass(frozen=True)
class Experiment:
    label: str  # on its button
    page: str
    link: Mapping[str, Parameter]  # the page's link parameters
    task: str  # what to do there
    result: str  # what that shows; it may be empty


@dataclass(frozen=True)
class Lesson:
    name: str  # in links, and in the progress that browsers keep
    part: str  # the heading that it stands under
    question: str
    answer: str
    experiments: tuple[Experiment, ...]
