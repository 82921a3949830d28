"""Results as views that go into other people's pages: a Streamlit app, a notebook or a slide.

The views of chats, runs and comparisons are imported when they are needed, so that `import viz`
stays quick.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, get_args

from viz.analysis.finding import Finding
from viz.core.aligned import Span
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading import Loaded
from viz.render.assets import element_html
from viz.render.exports import TraceState, stored_trace
from viz.render.scripts import Script
from viz.render.trace_view import TracePage, TraceView

if TYPE_CHECKING:
    from viz.analysis.chat import Chat
    from viz.render.train.whole import RunView

Part = Literal["tokens", "stages", "player"]

# A view has every token of a long text, but the steps of only so many of its pages.
MOST_PAGES = 5


class View(NamedTuple):
    entry: str  # the module in `web/` whose `start` draws it
    data: object


class PlayedWord(TypedDict):
    script: Script
    span: Span
    sequence: int


class PlayedWords(TypedDict):
    words: list[PlayedWord]
    step: int


@dataclass(frozen=True)
class Opening:
    """The part to show, and where its player starts."""

    only: Part | None = None
    word: int | None = None
    step: int | None = None

    def __post_init__(self) -> None:
        if self.only not in (None, *get_args(Part)):
            raise TokenizerError(
                f'only must be "tokens", "stages" or "player", not {quote(self.only)}'
            )
        for name, value in (("word", self.word), ("step", self.step)):
            if value is not None and (type(value) is not int or value < 0):
                raise TokenizerError(f"{name} must be a whole number from 0, not {quote(value)}")

    def refuse(self, result: str, *names: str) -> None:
        for name in names:
            if (value := getattr(self, name)) is not None:
                raise TokenizerError(f"{name}={value!r} does not apply to {result}")


class Showable:
    """A result that `viz.show` takes, and that shows itself in a notebook."""

    def _view(self, opening: Opening) -> View:
        raise NotImplementedError

    def to_html(
        self, *, only: Part | None = None, word: int | None = None, step: int | None = None
    ) -> str:
        """HTML that draws this result in any page, with no server.

        `only` gives one part: "tokens", "stages" or "player". The player opens on `word`, an index
        into a trace's `words`, after `step` steps.
        """
        return element_html(*self._view(Opening(only, word, step)))

    def _repr_html_(self) -> str:
        return self.to_html()


def trace_view(loaded: Loaded, trace: Trace, opening: Opening) -> View:
    pipeline, roles = loaded.pipeline, loaded.settings.roles
    view = TraceView(pipeline, trace, roles)
    if opening.only:
        return _part_of(view, trace, opening)
    state, pages = _state_of(view, trace, opening)
    stored = stored_trace(loaded.name, pipeline, trace, state, pages, roles)
    return View("pages/explore/standalone.js", stored)


def chat_view(name: str, chat: "Chat", opening: Opening) -> View:
    from viz.render.chat_exports import stored_chat

    view = TraceView(chat.pipeline, chat.trace, chat.settings.roles)
    if opening.only:
        return _part_of(view, chat.trace, opening)
    state, pages = _state_of(view, chat.trace, opening)
    return View("pages/chat/standalone.js", stored_chat(name, chat, state, pages))


def run_view(run: "RunView", opening: Opening) -> View:
    """A training run, or a review."""
    from viz.render.train.whole import StoredRun

    opening.refuse("training", "word", *(() if opening.only == "player" else ("only",)))
    if opening.only:
        run = {**run, "sentence": None, "newTokens": None}
    stored = StoredRun(title=None, view=run, step=opening.step, predict=False, code=False)
    return View("pages/train/standalone.js", stored)


def findings_view(findings: Sequence[Finding], opening: Opening) -> View:
    from viz.render import checkup

    opening.refuse("findings", "only", "word", "step")
    return View("pages/checkup/standalone.js", checkup.stored_findings(findings))


def comparison_view(pipelines: Mapping[str, Pipeline], text: str, opening: Opening) -> View:
    from viz.render.compare.offline import saved_comparison

    opening.refuse("a comparison", "only", "word", "step")
    return View("pages/compare/standalone.js", saved_comparison(pipelines, text))


def _place_of(view: TraceView, trace: Trace, word: int | None) -> tuple[int, int | None]:
    """The page that one of the trace's words starts on, and its index on that page."""
    if word is None:
        return 0, None
    if word >= len(trace.words):
        raise TokenizerError(
            f"word={word} is past the end: words count from 0, and there are {len(trace.words):,}"
        )
    if len(view.pages) == 1:
        return 0, word
    start = (trace.words[word].sequence, trace.words[word].span[0])
    number = max(
        number
        for number, (window, *_) in enumerate(view.pages)
        if number == 0 or (window.sequence.index, window.span[0]) <= start
    )
    words = view.page(number, None)["words"]
    return number, sum((each["sequence"], each["span"][0]) < start for each in words)


def _state_of(view: TraceView, trace: Trace, opening: Opening) -> tuple[TraceState, int]:
    """Where a whole view opens, and how many of its pages it needs."""
    number, index = _place_of(view, trace, opening.word)
    word = None if index is None else str(index)
    state = TraceState(page=number + 1, word=word, step=opening.step or 0)
    return state, max(MOST_PAGES, number + 1)


def _part_of(view: TraceView, trace: Trace, opening: Opening) -> View:
    if opening.only == "tokens":
        opening.refuse("the tokens", "word", "step")
        return View("embed/tokens.js", view.data())
    number, index = _place_of(view, trace, opening.word)
    page = view.page(number, index)
    if opening.only == "stages":
        opening.refuse("the stages", "step")
        return View("embed/stages.js", page)
    return View("embed/player.js", PlayedWords(words=_played(page, index), step=opening.step or 0))


def _played(page: TracePage, index: int | None) -> list[PlayedWord]:
    chosen = page["opening"] if index is None else index
    words = page["words"] if chosen == "all" else page["words"][chosen : chosen + 1]
    return [
        PlayedWord(script=script, span=word["span"], sequence=word["sequence"])
        for word in words
        if (script := page["scripts"][word["script"]])
    ]
