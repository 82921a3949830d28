"""From messages to tokens: choose the template, render it, and encode its text."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from viz.analysis.chat import estimate as openai
from viz.analysis.chat.continuing import cut_at_marker, with_marker
from viz.analysis.chat.conversation import (
    checked_messages,
    for_template,
    plain,
    read_tools,
    size_of,
)
from viz.analysis.chat.conversions import forms_of
from viz.analysis.chat.findings import findings_of
from viz.analysis.chat.findings.content import dropped_texts, mangled_fields
from viz.analysis.chat.mask import Mask
from viz.analysis.chat.request import Request
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import (
    SECONDS,
    SECONDS_PER_CHARACTER,
    Answer,
    Input,
    Job,
    Rendering,
    TemplateError,
)
from viz.analysis.chat.templates import CHATML, ChatTemplate, choose_template
from viz.analysis.chat.tokenizer import ChatTokenizer
from viz.analysis.chat.variations import changed_messages, other_turns
from viz.analysis.finding import Finding
from viz.analysis.wording import listed
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.loading.model_settings import ModelSettings


class Chat(EncodedChat):
    @cached_property
    def mask(self) -> Mask:
        return Mask(self)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings_of(self, self.mask)

    @property
    def drops_tools(self) -> bool:
        return any(what == "tools" for what, _, _ in dropped_texts(self.rendering))

    @cached_property
    def estimate(self) -> openai.Estimate | None:
        """For OpenAI's hosted chat models, whose real prompt nobody outside can see."""
        if self.stand_in and self.settings.openai_encoding in openai.CHAT_ENCODINGS:
            return openai.estimate(self.pipeline, self.request)
        return None

    @property
    def own_template_at(self) -> str | None:
        """The Hub id of the model that has this tokenizer's real template."""
        encoding = self.settings.openai_encoding
        return openai.TEMPLATE_ON_THE_HUB.get(encoding) if self.stand_in else None


def chat_tokenizer(loaded: Loaded) -> ChatTokenizer:
    return ChatTokenizer(loaded.pipeline, loaded.settings, loaded.auto_tokenizer)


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
        checked_messages(plain(messages, "messages")),
        read_tools(tools),
        add_generation_prompt,
        plain(variables or {}, "variables"),
    )
    chosen = choose_template(loaded.settings, template, tools is not None)
    if "chat_template" in request.variables:  # Transformers' name, which would be ignored
        raise TokenizerError("give the template as template=, not as chat_template=")
    try:
        return encode_chat(chat_tokenizer(loaded), chosen, request)
    except TemplateError as error:
        raise _with_cure(error, loaded, request, template) from None


def _with_cure(
    error: TemplateError, loaded: Loaded, request: Request, template: str | None
) -> TemplateError:
    """Say so if the template only wants the messages in another form."""
    if error.cause in ("fault", "refusal"):
        with suppress(TemplateError):
            cure = listed(chat_for_request(loaded, request, template).request.conversions)
            reason = f"{error.reason.rstrip('.')}. It would work if {cure}"
            return TemplateError(reason, error.line, error.cause)
    return error


def chat_for_request(
    loaded: Loaded,
    request: Request,
    template: str | None = None,
    *,
    convert: bool = True,
    turn_by_turn: bool = True,
) -> Chat:
    """As a server would: messages that the template cannot take as they are get converted.

    Our ChatML stands in for a tokenizer that has no template. Only findings need `turn_by_turn`.
    """
    chosen = template_for_request(loaded.settings, request.tools is not None, template)
    best = None
    errors: list[TemplateError] = []
    for form in forms_of(request) if convert else [request]:
        given = input_for(loaded.settings, form, turn_by_turn=turn_by_turn)
        [rendering] = render(chosen, [given])
        if isinstance(rendering, TemplateError):
            errors.append(rendering)
            continue
        faults = _faults(rendering)
        if best is None or faults < best[0]:
            best = faults, form, given, rendering
        if not faults:
            break
    if best is None:
        raise next((error for error in errors if error.cause == "refusal"), errors[0])
    return encode(chat_tokenizer(loaded), chosen, *best[1:])


def template_for_request(
    settings: ModelSettings, has_tools: bool, template: str | None
) -> ChatTemplate:
    if template is None and "default" not in settings.chat_templates:
        template = next(iter(settings.chat_templates), CHATML)
    return choose_template(settings, template, has_tools)


def encode_chat(tokenizer: ChatTokenizer, template: ChatTemplate, request: Request) -> Chat:
    """With no conversion."""
    given = input_for(tokenizer.settings, request)
    [rendering] = render(template, [given])
    if isinstance(rendering, TemplateError):
        raise rendering
    return encode(tokenizer, template, request, given, rendering)


def _faults(rendering: Rendering) -> int:
    lost = {(what, index) for what, index, _ in dropped_texts(rendering)}
    fixable = [what for what, _ in lost if what in ("content", "tool call")]
    return len(fixable) + len(list(mangled_fields(rendering)))


def input_for(settings: ModelSettings, request: Request, *, turn_by_turn: bool = True) -> Input:
    """What the template is given. `turn_by_turn` adds a run or two for each reply."""
    messages, prompt = [*map(for_template, request.messages)], request.add_generation_prompt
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
    variations = [] if continues else changed_messages(request.messages, messages, prompt)
    if turn_by_turn and not continues:
        variations += other_turns(messages, prompt, size)
    return Input(context, size, SECONDS + SECONDS_PER_CHARACTER * size, variations)


def render(template: ChatTemplate, inputs: list[Input]) -> Answer:
    from viz.analysis.chat.sandbox import process  # `import viz` needs no subprocess

    return process.render(Job(template.source, inputs))


def encode(
    tokenizer: ChatTokenizer,
    template: ChatTemplate,
    request: Request,
    given: Input,
    rendering: Rendering,
) -> Chat:
    """The template writes every special token itself."""
    if request.continues:
        rendering = cut_at_marker(rendering)
    trace = tokenizer.pipeline.trace(rendering.text, add_special_tokens=False)
    return Chat(tokenizer, template, request, given, rendering, trace)
