"""The worker process: it reads a job, renders it, and writes the answer.

A template is rendered twice. Jinja as Transformers sets it up gives the text, so nothing that is
done to follow the authors can change it. The marking environment gives the authors.
"""

import contextlib
import pickle
import signal
import sys
import traceback
import warnings
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from jinja2 import Template, TemplateSyntaxError

from viz.analysis.chat.sandbox import limits
from viz.analysis.chat.sandbox.authorship import Authorship
from viz.analysis.chat.sandbox.environment import ChatEnvironment, Raised, now
from viz.analysis.chat.sandbox.marked import concatenate, marks_of
from viz.analysis.chat.sandbox.marking_environment import MarkingEnvironment
from viz.analysis.chat.sandbox.operations import checked
from viz.analysis.chat.sandbox.protocol import (
    MAX_MEMORY,
    Job,
    Json,
    Rendering,
    TemplateError,
    Variable,
)
from viz.analysis.chat.sandbox.variables import variables_of

_LONGEST_REASON = 500


class _Compiled(NamedTuple):
    plain: Template
    marking: Template
    variables: list[Variable]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the caller, who then ends this
    warnings.simplefilter("ignore")  # about the template's code, such as an unknown escape
    limits.limit_memory()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _answer(job: Job) -> Rendering | TemplateError:
    now.set(datetime.now())
    limits.max_length.set(job.max_output)
    compiled = None
    try:
        with limits.time_limit(job.compile_seconds):
            compiled = _compile(job.source)
        with limits.time_limit(job.seconds):
            return _render(compiled, job)
    except (Exception, limits.PastLimit) as error:
        explained = _explain(error)
        explained.variables = compiled.variables if compiled else []
        return explained


@lru_cache(maxsize=32)
def _compile(source: str) -> _Compiled:
    environment = ChatEnvironment()
    # Jinja would work out a huge constant while it compiles, and keep it in the cache.
    environment.intercepted_binops = frozenset(["*", "**"])
    tree = environment.parse(source)
    variables = variables_of(tree)
    return _Compiled(environment.from_string(tree), MarkingEnvironment(source).template, variables)


def _render(compiled: _Compiled, job: Job) -> Rendering:
    authorship = Authorship(job.context)
    # This run is first because it stops a string as soon as it is too long. Any other fault of the
    # template is left for the plain run to report, in plain terms.
    try:
        with_marks = compiled.marking.render(authorship.context)
    except MemoryError:
        raise
    except Exception:
        with_marks = concatenate(authorship.contents)
    text = _plain_text(compiled.plain, job.context)
    parts, fields = authorship.read(marks_of(checked(text, with_marks)))
    variations = _variations(compiled.plain, job)
    return Rendering(text, parts, fields, variations, compiled.variables, text == with_marks)


def _plain_text(template: Template, context: dict[str, Json]) -> str:
    text = template.render(context)
    limits.check_length(len(text))
    return str.__str__(text)


def _variations(template: Template, job: Job) -> list[str | None]:
    """As many as there is time for."""
    texts: list[str | None] = [None] * len(job.variations)
    try:
        for index, (keep, added, prompt) in enumerate(job.variations):
            messages = job.context["messages"][:keep] + added
            with contextlib.suppress(Exception):
                changes = {"messages": messages, "add_generation_prompt": prompt}
                texts[index] = _plain_text(template, job.context | changes)
    except limits.PastLimit:
        if job.hurried:
            raise
    return texts


def _explain(error: BaseException) -> TemplateError:
    line = _line_of(error)
    match error:
        case TemplateSyntaxError():
            return TemplateError(_one_line(error.message or ""), error.lineno, "syntax")
        case SyntaxError():  # in the Python that Jinja made of it
            return TemplateError(error.msg, None, "syntax")
        case MemoryError():
            reason = f"it needs more than the limit of {MAX_MEMORY // 2**20} MB of memory"
            return TemplateError(reason, line, "limit")
        case RecursionError():
            reason = "it calls itself or nests past the limit on depth"
            return TemplateError(reason, line, "limit")
        case limits.PastLimit():
            return TemplateError(str(error), line, "limit")
    reason = _one_line(str(error)) or type(error).__name__
    return TemplateError(reason, line, "refusal" if isinstance(error, Raised) else "fault")


def _one_line(reason: str) -> str:
    return " ".join(reason[:_LONGEST_REASON].encode(errors="replace").decode().split())


def _line_of(error: BaseException) -> int | None:
    """The innermost line of the template that was running."""
    line = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        # Jinja renumbers the frames of an `Exception`, and leaves the others in its own code.
        if template := frame.f_globals.get("__jinja_template__"):
            line = template.get_corresponding_lineno(number)
        elif frame.f_code.co_filename == "<template>":
            line = number
    return line
