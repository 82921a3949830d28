"""A tokenizer that has been read and checked, with what the app says about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading.files import Source, one_line
from viz.loading.model_settings import ModelSettings


@dataclass(frozen=True)
class Assumption:
    """Something that a file leaves unsaid, and the answer that it was read with."""

    key: str
    question: str
    options: Mapping[str, str]  # each answer, and how to put it to people; empty for free text
    answer: str
    chosen: bool  # or else guessed
    hint: str = ""  # for free text: how to write the answer


@dataclass(frozen=True, eq=False)
class Loaded:
    name: str  # for people: a bundled name, a Hub id or a file name
    pipeline: Pipeline
    notes: tuple[str, ...] = ()  # what had to be done or assumed to read it, as sentences
    assumptions: tuple[Assumption, ...] = ()
    source: Source | None = field(default=None, repr=False)  # kept to read with other assumptions
    settings: ModelSettings = field(default_factory=ModelSettings)

    @classmethod
    def from_document(
        cls,
        name: str,
        document: Document,
        notes: Iterable[str] = (),
        settings: ModelSettings | None = None,
    ) -> "Loaded":
        """A tokenizer that was made here, by training or repair, and not read from a file."""
        pipeline = Pipeline(document)
        return cls(one_line(name), pipeline, tuple(notes), settings=settings or ModelSettings())


class Record:
    """What is noted and assumed while one tokenizer is read. `chosen` overrides the guesses."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self.notes: list[str] = []
        self.assumptions: list[Assumption] = []
        self.settings = ModelSettings()

    def is_chosen(self, key: str) -> bool:
        return key in self._chosen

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

    def ask(self, key: str, question: str, hint: str) -> str:
        """Like `assume`, for an answer in free text. The guess is "", and the caller notes it."""
        answer = self._chosen.get(key, "")
        self.assumptions.append(Assumption(key, question, {}, answer, key in self._chosen, hint))
        return answer
