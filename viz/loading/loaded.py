"""A tokenizer that has been read and checked, with what the app says about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading.file_names import OTHER_FORM
from viz.loading.files import File, Source, one_line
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
    doubtful: bool = False  # the files give no good reason for the guess


@dataclass(frozen=True)
class Origin:
    """What Check-up needs to know of the files, beyond the pipeline that they gave."""

    format: str = "tokenizer_json"  # the name of its module in `formats/`
    # A GGUF file's keys, without `tokenizer.ggml.`, for which llama.cpp has to use a default.
    absent_keys: tuple[str, ...] = ()
    other_form: File | None = None  # the same tokenizer in another format, from the same folder


@dataclass(frozen=True, eq=False)
class Loaded:
    name: str  # for people: a bundled name, a Hub id or a file name
    pipeline: Pipeline
    notes: tuple[str, ...] = ()  # what had to be done or assumed to read it, as sentences
    assumptions: tuple[Assumption, ...] = ()
    source: Source | None = field(default=None, repr=False)  # kept to read with other assumptions
    settings: ModelSettings = field(default_factory=ModelSettings)
    warnings: tuple[str, ...] = ()  # those of the notes that people should act on
    python_advice: tuple[str, ...] = ()  # what a program can do about the notes; not for a page
    # The entries that Transformers' AutoTokenizer puts in place of the pipeline's own.
    auto_entries: Document | None = field(default=None, repr=False)

    origin: Origin = Origin()

    @cached_property
    def auto_tokenizer(self) -> Pipeline | None:
        """What AutoTokenizer builds from the files, if that is known and is not `pipeline`."""
        return self.pipeline.replace(**self.auto_entries) if self.auto_entries else None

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
    """What is noted and assumed while one tokenizer is read. `assume` overrides the guesses."""

    def __init__(self, assume: Mapping[str, str]) -> None:
        self._assume = assume
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.python_advice: list[str] = []
        self.auto_entries: Document | None = None
        self.absent_keys: list[str] = []
        self.assumptions: list[Assumption] = []
        self.settings = ModelSettings()

    def is_chosen(self, key: str) -> bool:
        return key in self._assume

    def warn(self, note: str) -> None:
        """Add a note that people should act on."""
        self.notes.append(note)
        self.warnings.append(note)

    def assume(
        self,
        key: str,
        question: str,
        options: Mapping[str, str],
        guess: str,
        doubtful: bool = False,
        why: str = "",
    ) -> str:
        """Settle a question that completes the sentence "The file does not say ...".

        A `doubtful` guess is one that people should confirm or correct. `why` opens the note
        in place of that sentence.
        """
        answer = self._assume.get(key, guess)
        if answer not in options:
            raise TokenizerError(
                f"{key} must be one of {', '.join(map(quote, options))} for this file, "
                f"not {quote(answer)}"
            )
        self.assumptions.append(
            Assumption(key, question, options, answer, key in self._assume, doubtful=doubtful)
        )
        how = "Chosen" if key in self._assume else "Assumed"
        add = self.warn if doubtful and key not in self._assume else self.notes.append
        add(f"{why or f'The file does not say {question}'}. {how}: {options[answer]}.")
        return answer

    def ask(self, key: str, question: str, hint: str) -> str:
        """Like `assume`, for an answer in free text. The guess is "", and the caller notes it."""
        answer = self._assume.get(key, "")
        self.assumptions.append(Assumption(key, question, {}, answer, key in self._assume, hint))
        return answer

    def finish(
        self, name: str, pipeline: Pipeline, source: Source | None, format_name: str
    ) -> Loaded:
        other_form = source.companions.get(OTHER_FORM) if source else None
        return Loaded(
            one_line(name),
            pipeline,
            tuple(dict.fromkeys(self.notes)),
            tuple(self.assumptions),
            source if self.assumptions else None,
            self.settings,
            tuple(self.warnings),
            tuple(self.python_advice),
            self.auto_entries,
            Origin(format_name, tuple(self.absent_keys), other_form),
        )
