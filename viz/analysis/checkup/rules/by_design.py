"""What the normalizer and the pre-tokenizer throw away on purpose. These are notes, not faults."""

import string
from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import quoted
from viz.analysis.wording import listed
from viz.core.component import Component


class _Habit(NamedTuple):
    """A stage has a habit if it is the first after which `text` and `twin` are the same."""

    does: str
    text: str
    twin: str
    implied_by: tuple[str, ...] = ()  # the texts of habits after which it goes without saying


_HABITS = [
    _Habit("lower-cases the text", "A", "a"),
    _Habit("strips accents", "é", "e"),
    _Habit("turns variants such as ² into plain characters", "²", "2"),
    _Habit("gives an accented letter one spelling", "e\u0301", "é", implied_by=("é", "²")),
    _Habit("removes control characters", "a\x01b", "ab"),
    _Habit("treats a run of spaces as one", "a  b", "a b"),
    _Habit("treats a newline as a space", "a\nb", "a b"),
    _Habit("removes spaces from the end of the text", "a ", "a", implied_by=("a  b",)),
    _Habit("ignores whether a space comes first", " a", "a", implied_by=("a  b", "a ")),
]
_VISIBLE = string.ascii_letters + string.digits + string.punctuation + "éж中👍"


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    found = list(_habits(subject))
    for kind in ("normalizer", "pre_tokenizer"):
        if own := [(stage, habit) for stage, habit in found if stage.kind == kind]:
            name, first = kind.replace("_", "-"), own[0][1]
            places = {stage.spec.path for stage, _ in own}
            yield Diagnosis(
                rule=f"{kind}_by_design",
                severity="note",
                title=f"The {name} {first.does}",
                message=f"By design, the {name} {listed([habit.does for _, habit in own])}. "
                "Decoding cannot undo that.",
                place=places.pop() if len(places) == 1 else kind,
                fix="Leave it unless you need the exact text back: a trained model expects it.",
                example=first.text,
            )


def _habits(subject: Subject) -> Iterator[tuple[Component, _Habit]]:
    removers = {c: stage for c in _VISIBLE if (stage := _first_to_confuse(subject, c, ""))}
    if removers:
        characters = list(removers)
        does = f"removes characters such as {quoted(characters[:3])}"
        yield removers[characters[0]], _Habit(does, characters[0], "")
    seen: set[str] = set()
    for habit in _HABITS:
        # Two texts that are both removed prove nothing about any other habit.
        if removers.keys().isdisjoint(habit.text + habit.twin) and (
            stage := _first_to_confuse(subject, habit.text, habit.twin)
        ):
            if seen.isdisjoint(habit.implied_by):
                yield stage, habit
            seen.add(habit.text)


def _first_to_confuse(subject: Subject, text: str, twin: str) -> Component | None:
    """The first stage after which nothing tells two texts apart."""
    one, other = subject.split(text), subject.split(twin)
    if one and other:
        for (stage, _), mine, theirs in zip(
            one.text_stages, one.stages, other.stages, strict=False
        ):
            if [p.text for p in mine.pieces] == [p.text for p in theirs.pieces]:
                return stage
    return None
