"""A tokenizer that has been read and checked, with what the app says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.loading.export import to_json
from viz.loading.files import Source


@dataclass(frozen=True)
class Assumption:
    """Something that a file leaves unsaid, and the answer that it was read with."""

    key: str
    question: str
    options: Mapping[str, str]  # each possible answer, and how to put it to people
    answer: str
    chosen: bool  # or else guessed


@dataclass(frozen=True, eq=False)
class Loaded:
    name: str  # for people: a bundled name, a Hub id or a file name
    pipeline: Pipeline
    notes: tuple[str, ...] = ()  # what had to be done or assumed to read it, as sentences
    assumptions: tuple[Assumption, ...] = ()
    source: Source | None = field(default=None, repr=False)  # kept to read with other assumptions
    size: int = 0  # of its files, in bytes

    def to_json(self) -> str:
        """A tokenizer.json that gives the same ids in Hugging Face's library."""
        return to_json(self.pipeline)


class Record:
    """What is noted and assumed while one tokenizer is read. `chosen` overrides the guesses."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self.notes: list[str] = []
        self.assumptions: list[Assumption] = []

    def assume(self, key: str, question: str, options: Mapping[str, str], guess: str) -> str:
        """Settle a question that completes the sentence "The file does not say ..."."""
        answer = self._chosen.get(key, guess)
        if answer not in options:
            raise TokenizerError(
                f"{key} must be one of {', '.join(map(quote, options))} for this file, "
                f"not {quote(answer)}"
            )
        self.assumptions.append(Assumption(key, question, options, answer, key in self._chosen))
        how = "Chosen" if key in self._chosen else "Assumed"
        self.notes.append(f"The file does not say {question}. {how}: {options[answer]}.")
        return answer
