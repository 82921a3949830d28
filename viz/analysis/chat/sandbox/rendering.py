"""Renders a job's conversations. `answer` is a plain function, which any process can call.

A template is rendered twice. Jinja as Transformers sets it up gives the text, so nothing that is
done to follow the authors can change it. The marking environment gives the authors.
"""

import contextlib
import warnings
from datetime import datetime
from functools import lru_cache

from jinja2 import nodes

from viz.analysis.chat.sandbox import limits
from viz.analysis.chat.sandbox.authorship import Authorship
from viz.analysis.chat.sandbox.environment import (
    ChatEnvironment,
    has_generation_tag,
    now,
    render_with_generation,
)
from viz.analysis.chat.sandbox.errors import explain
from viz.analysis.chat.sandbox.layouts import Authors, Layouts
from viz.analysis.chat.sandbox.marked import concatenate, marks_of
from viz.analysis.chat.sandbox.marking_environment import MarkingEnvironment
from viz.analysis.chat.sandbox.operations import checked
from viz.analysis.chat.sandbox.protocol import Answer, Input, Job, Json, Rendering, TemplateError
from viz.analysis.chat.sandbox.variables import variables_of
from viz.analysis.shared_start import shared_start
from viz.core.aligned import Span

Context = dict[str, Json]


class _Template:
    def __init__(self, source: str) -> None:
        environment = ChatEnvironment()
        # Jinja would work out a huge constant while it compiles, and keep it in the cache.
        environment.intercepted_binops = frozenset(["*", "**"])
        tree = environment.parse(source)
        self.variables = variables_of(tree)
        self.names = frozenset(n.name for n in tree.find_all(nodes.Name) if n.ctx == "load")
        self._has_tag = has_generation_tag(tree)
        self._plain = environment.from_string(tree)
        self._marking = MarkingEnvironment(source).template
        self._layouts = Layouts()

    def render(self, given: Input) -> Rendering:
        context = given.context
        authors = None
        may_fit = self._layouts.may_fit(context)
        if may_fit:
            text, generation = self._text_and_generation(context)
            authors = self._layouts.fit(context, text)
        if authors is None:
            authorship = Authorship(context)
            with_marks = self._with_marks(authorship)
            if not may_fit:  # the marked run is first, as it stops a string that is too long sooner
                text, generation = self._text_and_generation(context)
            parts, fields = authorship.read(marks_of(checked(text, with_marks)))
            authors = Authors(parts, fields, text == with_marks, self._reply_header(context))
            self._layouts.learn(context, text, authors)
        return Rendering(
            text=text,
            parts=authors.parts,
            fields=authors.fields,
            variations=self._variations(given),
            variables=self.variables,
            names=self.names,
            exact=authors.exact,
            generation=generation,
            reply_header=authors.reply_header,
        )

    def _with_marks(self, authorship: Authorship) -> str:
        try:
            return self._marking.render(authorship.context)
        except MemoryError:
            raise
        except Exception:  # a fault of the template is left for the plain run, in plain terms
            return concatenate(authorship.contents)

    def _text_and_generation(self, context: Context) -> tuple[str, list[Span] | None]:
        text, generation = render_with_generation(self._plain, context)
        limits.check_length(len(text))
        return text, generation if self._has_tag else None

    def _text_of(self, context: Context, messages: list[Json], prompt: bool) -> str | None:
        """The text for other messages, unless the template refuses them."""
        try:
            text = self._plain.render(context, messages=messages, add_generation_prompt=prompt)
        except Exception:
            return None
        limits.check_length(len(text))
        return str.__str__(text)

    def _variations(self, given: Input) -> list[str | None]:
        """As many as there is time for."""
        texts: list[str | None] = [None] * len(given.variations)
        with contextlib.suppress(limits.PastLimit):
            for index, (_, keep, added, prompt) in enumerate(given.variations):
                messages = given.context["messages"][:keep] + added
                texts[index] = self._text_of(given.context, messages, prompt)
        return texts

    def _reply_header(self, context: Context) -> str:
        """The generation prompt or, where there is none, what ends the user's turn."""
        roles = [message["role"] for message in context["messages"]]
        if "assistant" not in roles[1:]:
            return ""
        before = context["messages"][: roles.index("assistant", 1)]
        asking = self._text_of(context, before, True) or ""
        waiting = self._text_of(context, before, False) or ""
        if header := asking[shared_start(asking, waiting) :]:
            return header
        question = str(before[-1].get("content")).strip()
        return asking.rpartition(question)[2] if question and question in asking else ""


_compiled = lru_cache(maxsize=32)(_Template)


def answer(job: Job) -> Answer:
    """A syntax error or a limit is raised, since it ends the whole job."""
    now.set(datetime.now())
    with warnings.catch_warnings(action="ignore"):  # about the template, such as an unknown escape
        try:
            limits.max_length.set(max(given.max_output for given in job.inputs))
            with limits.time_limit(job.compile_seconds):
                template = _compiled(job.source)
        except (Exception, limits.PastLimit) as error:
            raise explain(error, job.source) from None
        answers: Answer = []
        for given in job.inputs:
            answers.append(result := _render(template, given, job.source))
            if isinstance(result, TemplateError) and result.cause == "limit":
                raise result
        return answers


def _render(template: _Template, given: Input, source: str) -> Rendering | TemplateError:
    limits.max_length.set(given.max_output)
    try:
        with limits.time_limit(given.seconds):
            return template.render(given)
    except (Exception, limits.PastLimit) as error:
        explained = explain(error, source)
        explained.variables = template.variables
        return explained
