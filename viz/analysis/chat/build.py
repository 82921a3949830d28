"""From messages to tokens: choose the template, render it, and encode its text."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from weakref import WeakKeyDictionary

from viz.analysis.chat.continuing import cut_at_marker, with_marker
from viz.analysis.chat.conversation import plain, read_messages, read_tools, size_of
from viz.analysis.chat.conversions import forms_of
from viz.analysis.chat.findings import findings_of
from viz.analysis.chat.findings.content import dropped_texts, mangled_fields
from viz.analysis.chat.findings.finding import ChatFinding
from viz.analysis.chat.findings.media import media_variations
from viz.analysis.chat.findings.prefix import variations_for
from viz.analysis.chat.request import Request
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import (
    HURRIED_SECONDS,
    SECONDS,
    SECONDS_PER_CHARACTER,
    Job,
    Rendering,
    TemplateError,
)
from viz.analysis.chat.templates import CHATML, ChatTemplate, choose_template
from viz.analysis.wording import listed
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading import Loaded
from viz.loading.model_settings import ModelSettings

_finding: WeakKeyDictionary[Pipeline, Pipeline] = WeakKeyDictionary()


class Chat(EncodedChat):
    conversions: tuple[str, ...] = ()  # what was done to a request to suit the template

    @cached_property
    def findings(self) -> list[ChatFinding]:
        if not self.conversions:
            return findings_of(self)
        converted = ChatFinding(
            rule="converted",
            severity="note",
            title="The messages were converted for this template",
            message=f"It cannot take them as they are, so {listed(list(self.conversions))}.",
            place="messages",
            fix="Servers do the same. Do it yourself before you call apply_chat_template.",
        )
        return [*findings_of(self), converted]


def build_chat(
    loaded: Loaded,
    messages: object,
    *,
    tools: object = None,
    add_generation_prompt: bool = True,
    template: str | None = None,
    variables: Mapping[str, object] | None = None,
) -> Chat:
    """The text and ids that Transformers' `apply_chat_template` gives for the same arguments."""
    request = Request(
        read_messages(messages),
        read_tools(tools),
        add_generation_prompt,
        plain(variables or {}, "variables"),
    )
    chosen = choose_template(loaded.settings, template, tools is not None)
    if "chat_template" in request.variables:  # Transformers' name, which would be ignored
        raise TokenizerError("give the template as template=, not as chat_template=")
    try:
        return encode_chat(loaded.pipeline, loaded.settings, chosen, request)
    except TemplateError as error:
        raise _with_cure(error, loaded, request, template) from None


def _with_cure(
    error: TemplateError, loaded: Loaded, request: Request, template: str | None
) -> TemplateError:
    """Say so if the template only wants the messages in another form."""
    if error.cause in ("fault", "refusal"):
        with suppress(TokenizerError):
            cure = listed(list(chat_for_request(loaded, request, template).conversions))
            reason = f"{error.reason.rstrip('.')}. It would work if {cure}"
            return TemplateError(reason, error.line, error.cause)
    return error


def chat_for_request(
    loaded: Loaded, request: Request, template: str | None = None, *, hurried: bool = False
) -> Chat:
    """As a server would: messages that the template cannot take as they are get converted.

    Our ChatML stands in for a tokenizer that has no template. A `hurried` call gives the
    template only a moment, for a caller that must not wait and can ask again elsewhere.
    """
    chosen = template_for_request(loaded.settings, request, template)
    best = None
    errors: list[TemplateError] = []
    began = time.monotonic()
    for conversions, converted in forms_of(request):
        if hurried and conversions and time.monotonic() - began > 3 * HURRIED_SECONDS:
            raise TemplateError("there is no time to convert the messages", cause="limit")
        try:
            job, rendering = _render(loaded.settings, chosen, converted, hurried)
        except TemplateError as error:
            if error.cause in ("syntax", "limit"):
                raise
            errors.append(error)
            continue
        faults = _faults(rendering)
        if best is None or faults < best[0]:
            best = faults, conversions, job, rendering
        if not faults:
            break
    if best is None:
        raise next((error for error in errors if error.cause == "refusal"), errors[0])
    _, conversions, job, rendering = best
    chat = _encode(loaded.pipeline, loaded.settings, chosen, job, rendering)
    chat.conversions = conversions
    return chat


def template_for_request(
    settings: ModelSettings, request: Request | None, template: str | None
) -> ChatTemplate:
    if template is None and "default" not in settings.chat_templates:
        template = next(iter(settings.chat_templates), CHATML)
    return choose_template(settings, template, request is not None and request.tools is not None)


def encode_chat(
    pipeline: Pipeline, settings: ModelSettings, template: ChatTemplate, request: Request
) -> Chat:
    return _encode(pipeline, settings, template, *_render(settings, template, request))


def _faults(rendering: Rendering) -> int:
    lost = {(what, index) for what, index, _ in dropped_texts(rendering)}
    fixable = [what for what, _ in lost if what in ("content", "tool call")]
    return len(fixable) + len(list(mangled_fields(rendering)))


def _render(
    settings: ModelSettings, template: ChatTemplate, request: Request, hurried: bool = False
) -> tuple[Job, Rendering]:
    from viz.analysis.chat.sandbox.process import render  # `import viz` needs no subprocess

    messages, prompt = read_messages(request.messages), request.add_generation_prompt
    continues = request.variables.get("continue_final_message")
    if continues not in (None, False, True, "content"):
        raise TokenizerError("continue_final_message: only a message's content can be continued")
    if continues and prompt:
        raise TokenizerError("continue_final_message needs add_generation_prompt to be false")
    context = {"documents": None, **settings.template_variables(), **request.variables}
    context.pop("continue_final_message", None)
    context |= {
        "messages": with_marker(messages) if continues else messages,
        "tools": request.tools,
        "add_generation_prompt": prompt,
    }
    size = size_of(context)
    variations = []
    if not continues:
        variations = [*media_variations(messages, prompt), *variations_for(messages, prompt, size)]
    seconds = HURRIED_SECONDS if hurried else SECONDS + SECONDS_PER_CHARACTER * size
    job = Job(template.source, context, size, seconds, variations, bool(continues), hurried)
    rendering = render(job)
    return job, cut_at_marker(rendering) if continues else rendering


def _encode(
    pipeline: Pipeline,
    settings: ModelSettings,
    template: ChatTemplate,
    job: Job,
    rendering: Rendering,
) -> Chat:
    """The template writes every special token itself, and Transformers neither cuts nor pads."""
    if settings.control_as_text:
        pipeline = _finding_control_tokens(pipeline)
    if pipeline.truncation or pipeline.padding:
        pipeline = pipeline.modified(leave_out=("truncation", "padding"))
    trace = pipeline.trace(rendering.text, add_special_tokens=False)
    return Chat(pipeline, settings, template, job, rendering, trace)


def _finding_control_tokens(pipeline: Pipeline) -> Pipeline:
    """sentencepiece and mistral-common read `[INST]` as text, but a template means the token."""
    if pipeline not in _finding:
        entries = [
            entry | {"match": "leftmost"} if entry.get("match") == "never" else entry
            for entry in pipeline.document["added_tokens"]
        ]
        _finding[pipeline] = pipeline.replace(added_tokens=entries)
    return _finding[pipeline]
