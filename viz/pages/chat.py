"""Chat: every token that a model gets for a conversation, and who wrote it."""

import json
from dataclasses import dataclass, replace
from typing import NotRequired, TypedDict

from viz.analysis.chat import Chat, TemplateError, chat_for_request
from viz.analysis.chat.build import template_for_request
from viz.analysis.chat.request import SAMPLE_REQUEST, Request, parse, read_request, usual_form
from viz.analysis.chat.sandbox.protocol import Variable
from viz.analysis.chat.templates import ChatTemplate
from viz.core.errors import TokenizerError
from viz.framework import Context, Download, Pending, check_length, download, option
from viz.loading import Loaded
from viz.render.chat import ChatView, TemplateView, chat_view, template_view
from viz.render.chat_exports import chat_html, chat_json
from viz.render.page_words import read_selection
from viz.render.trace_view import TracePage, TraceSummary, TraceView

_MOVED = ("tokenizer", "chat", "template", "named")


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = option(None, names="tokenizer")
    chat: str = SAMPLE_REQUEST  # a request or a list of messages, as JSON
    template: str | None = None  # Jinja source, in place of the tokenizer's own
    named: str | None = option(None, resets_with=("tokenizer",))  # one of the tokenizer's own
    page: int = option(1, least=1, resets_with=("tokenizer",))
    word: str | None = option(None, resets_with=(*_MOVED, "page"))
    # Only the browser acts on these.
    edit: str = option("messages", choices=("messages", "json"))
    step: int = option(0, resets_with=(*_MOVED, "page"))
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    predict: bool = False


class Failure(TypedDict):
    title: str
    message: str
    line: int | None  # of the template


class VariableView(TypedDict):
    name: str
    switch: bool


class Result(TypedDict, total=False):
    failure: Failure
    chat: ChatView
    variables: list[VariableView]
    summary: TraceSummary
    page: TracePage


class ChatPage(Result):
    template: TemplateView
    names: list[str]  # of the tokenizer's own templates
    asJson: NotRequired[str]  # the conversation, where it was given in a form that JS cannot read


_FAILURES = {
    "syntax": "The template is broken",
    "fault": "The template fails on this conversation",
    "refusal": "The template refuses this conversation",
    "limit": "The template was stopped",
}


def view(options: Options, context: Context) -> ChatPage:
    loaded = context.tokenizer(options.tokenizer)
    options = _fitted(options, loaded)
    context.show(options)
    names = list(loaded.settings.chat_templates)
    try:
        request = _request(options)
    except TokenizerError as error:
        failure = Failure(title="The conversation cannot be read", message=str(error), line=None)
        template = template_view(_template(loaded, options, None))
        return ChatPage(template=template, names=names, failure=failure)
    chosen = _template(loaded, options, request)
    page = ChatPage(template=template_view(chosen), names=names)
    if not _reads_as_it_stands(options.chat):
        page["asJson"] = json.dumps(usual_form(parse(options.chat)))
    try:
        wanted = Options(
            chat=options.chat, template=_asked_for(options), page=options.page, word=options.word
        )
        result = context.run(
            "Running the template",
            _result,
            loaded,
            wanted,
            characters=len(options.chat),
            template=True,
        )
    except Pending:
        return page
    if "page" in result:
        context.show(replace(options, page=result["page"]["number"] + 1))
    return {**page, **result}


def _fitted(options: Options, loaded: Loaded) -> Options:
    is_named = options.template is None and options.named in loaded.settings.chat_templates
    return replace(options, tokenizer=loaded.name, named=options.named if is_named else None)


def _request(options: Options) -> Request:
    check_length(options.chat)
    return read_request(options.chat)


def _asked_for(options: Options) -> str | None:
    return options.named if options.template is None else options.template


def _template(loaded: Loaded, options: Options, request: Request | None) -> ChatTemplate:
    return template_for_request(
        loaded.settings, request is not None and request.tools is not None, _asked_for(options)
    )


def _reads_as_it_stands(text: str) -> bool:
    """Whether the browser, which knows only JSON and `messages`, sees the messages that we do."""
    try:
        document = json.loads(text)
    except ValueError:
        return False
    return isinstance(document, list) or ("messages" in document and "system" not in document)


def _result(loaded: Loaded, options: Options) -> Result:
    try:
        chat = _chat(loaded, options)
        traced = TraceView(chat.pipeline, chat.trace, loaded.settings.roles)
        return Result(
            chat=chat_view(chat, traced.pages),
            variables=_variables(chat.rendering.variables, loaded),
            summary=traced.summary(),
            page=traced.page(
                min(options.page, len(traced.pages)) - 1, read_selection(options.word)
            ),
        )
    except TemplateError as error:
        failure = Failure(title=_FAILURES[error.cause], message=error.reason, line=error.line)
        return Result(failure=failure, variables=_variables(error.variables, loaded))
    except TokenizerError as error:
        failure = Failure(title="The conversation was refused", message=str(error), line=None)
        return Result(failure=failure)


def _variables(variables: list[Variable], loaded: Loaded) -> list[VariableView]:
    """With those such as `bos_token` only where the tokenizer lacks them."""
    given = loaded.settings.template_variables()
    return [
        VariableView(name=name, switch=switch) for name, switch in variables if name not in given
    ]


def _chat(loaded: Loaded, options: Options) -> Chat:
    return chat_for_request(loaded, _request(options), _asked_for(options))


@dataclass(frozen=True)
class Export:
    format: str = option("html", choices=("html", "json", "text"))


def _write_export(loaded: Loaded, options: Options, kind: str) -> Download:
    chat = _chat(loaded, options)
    if kind == "json":
        return download("chat.json", "application/json", chat_json(loaded.name, chat))
    if kind == "text":
        return download("prompt.txt", "text/plain", chat.text.encode())
    state = {key: getattr(options, key) for key in ("word", "step", "show", "predict")}
    content = chat_html(loaded.name, chat, state | {"page": options.page - 1})
    return download("chat.html", "text/html", content)


def _export(options: Options, context: Context, export: Export) -> Download:
    loaded = context.tokenizer(options.tokenizer)
    fitted = _fitted(options, loaded)
    return context.run("Writing the file", _write_export, loaded, fitted, export.format)


ACTIONS = {"export": _export}
