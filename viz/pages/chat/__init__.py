"""Chat: every token that a model gets for a conversation, who wrote it, and what is trained on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import NotRequired, TypedDict

from viz.analysis.chat import TemplateError
from viz.analysis.chat.build import template_for_request
from viz.analysis.chat.files.rows import holds_conversations
from viz.analysis.chat.request import parse, request_from, usual_form
from viz.analysis.chat.sandbox.protocol import Json, Variable
from viz.core.errors import TokenizerError
from viz.framework import Context, Download, Pending, check_length, download, option
from viz.framework.texts import MAX_TEXT
from viz.loading import Loaded
from viz.pages.chat.options import Conversation, Options, fitted
from viz.pages.chat.training_file import FileFailure, open_row, summary_of_file
from viz.render.chat import (
    ChatView,
    FindingView,
    TemplateView,
    chat_view,
    finding_views,
    template_view,
)
from viz.render.chat_exports import chat_html, chat_json
from viz.render.chat_file import FileView
from viz.render.decoded_ids import CheckedIds, DecodedIds, checked_ids, decoded_ids
from viz.render.exports import TraceState
from viz.render.trace_view import TraceData, TracePage, TraceView
from viz.workers import Failed

__all__ = ["ACTIONS", "Options", "view"]

_DECODED_BYTES_PER_CHARACTER = 300
# Past this many characters, findings would hold up each key. They follow when the typing pauses.
_LONGEST_CHECKED_AT_ONCE = 4_000
_COST_OF_TOKENS = 0.6  # beside a whole trace. The steps are left until a token is clicked
_FAILURES = {
    "syntax": "The template is broken",
    "fault": "The template fails on this conversation",
    "refusal": "The template refuses this conversation",
    "limit": "The template was stopped",
}


class Failure(TypedDict):
    title: str
    message: str
    line: NotRequired[int | None]  # of the template
    isFile: NotRequired[bool]  # the text holds many conversations


class VariableView(TypedDict):
    name: str
    switch: bool


class Result(TypedDict, total=False):
    """Missing while a job works on it."""

    failure: Failure
    chat: ChatView
    trace: TraceData
    variables: list[VariableView]
    checkedIds: CheckedIds


class ChatPage(Result):
    template: TemplateView
    names: list[str]  # of the tokenizer's own templates
    asJson: NotRequired[str]  # the conversation, where it was given in a form that JS cannot read
    decodedIds: NotRequired[DecodedIds]
    file: NotRequired[FileView | FileFailure]


def view(options: Options, context: Context) -> ChatPage:
    loaded = context.tokenizer(options.tokenizer)
    options = fitted(options, loaded, context.key_of(loaded))
    context.show(options)
    conversation, ids = Conversation.of(options), options.ids.strip()
    page = _read(loaded, conversation)
    if "failure" not in page:
        with _optional(context):
            characters = int(len(conversation.text) * _COST_OF_TOKENS) + len(ids)
            arguments = (loaded, conversation, ids)
            result = context.run(
                "Running the template", _result, *arguments, characters=characters, template=True
            )
            page = {**page, **result}
    if ids:
        with _optional(context):
            page["decodedIds"] = _decoded(loaded, ids, context)
    if options.file:
        with _optional(context):
            page["file"] = summary_of_file(loaded, options, context)
    return page


@contextmanager
def _optional(context: Context) -> Iterator[None]:
    """The rest of the page stays in use while a part is waited for, or has to be tried again."""
    try:
        yield
    except Pending:
        pass
    except TokenizerError as error:
        context.problems.append(error)


def _read(loaded: Loaded, conversation: Conversation) -> ChatPage:
    """What is known before the template runs."""
    text, failure, as_json, has_tools = conversation.text, None, None, False
    try:
        check_length(text)
        document = usual_form(parse(text))
        has_tools = request_from(document).tools is not None
        as_json = None if _browser_reads(text) else json.dumps(document)
    except TokenizerError as error:
        failure = Failure(title="The conversation cannot be read", message=str(error))
        if holds_conversations(BytesIO(text[:MAX_TEXT].encode(errors="replace"))):
            message = "Chat shows one at a time, and can check them all as a training file."
            failure = Failure(title="These are many conversations", message=message, isFile=True)
    try:
        template = template_view(
            template_for_request(loaded.settings, has_tools, conversation.template)
        )
    except TokenizerError as error:
        template = TemplateView(source=conversation.template or "", name=None, standIn=False)
        failure = Failure(title="The template cannot be read", message=str(error))
    page = ChatPage(template=template, names=list(loaded.settings.chat_templates))
    if failure:
        page["failure"] = failure
    if as_json:
        page["asJson"] = as_json
    return page


def _browser_reads(text: str) -> bool:
    """Whether `parseRequest` in request.js sees the messages that we do."""
    try:
        document: Json = json.loads(text)
    except ValueError:
        return False
    if isinstance(document, dict):
        document = None if "system" in document else document.get("messages")
    return isinstance(document, list) and all("role" in message for message in document)


def _result(loaded: Loaded, conversation: Conversation, ids: str) -> Result:
    at_once = len(conversation.text) <= _LONGEST_CHECKED_AT_ONCE
    try:
        chat = conversation.chat(loaded, turn_by_turn=at_once)
        result = Result(
            chat=chat_view(chat, with_findings=at_once),
            trace=TraceView(chat.pipeline, chat.trace, loaded.settings.roles).data(folded=True),
            variables=_variables(chat.rendering.variables, loaded),
        )
    except Failed:  # not the conversation's fault, so it must not be kept as its result
        raise
    except TemplateError as error:
        failure = Failure(title=_FAILURES[error.cause], message=error.reason, line=error.line)
        return Result(failure=failure, variables=_variables(error.variables, loaded))
    except TokenizerError as error:
        return Result(failure=Failure(title="The conversation was refused", message=str(error)))
    if 0 < len(ids) <= MAX_TEXT:
        roles, mask = loaded.settings.roles, chat.mask.values
        result["checkedIds"] = checked_ids(chat.pipeline, roles, ids, chat.trace, mask)
    return result


def _variables(variables: list[Variable], loaded: Loaded) -> list[VariableView]:
    """With those such as `bos_token` only where the tokenizer lacks them."""
    given = loaded.settings.template_variables()
    return [
        VariableView(name=name, switch=switch) for name, switch in variables if name not in given
    ]


def _decoded(loaded: Loaded, ids: str, context: Context) -> DecodedIds:
    check_length(ids)
    memory = len(ids) * _DECODED_BYTES_PER_CHARACTER
    arguments = (loaded.pipeline, ids)
    return context.run("Decoding", decoded_ids, *arguments, characters=len(ids), memory=memory)


def _opened(options: Options, context: Context) -> tuple[Loaded, Conversation]:
    loaded = context.tokenizer(options.tokenizer)
    return loaded, Conversation.of(fitted(options, loaded, context.key_of(loaded)))


def _findings(options: Options, context: Context) -> list[FindingView] | None:
    """Those of a long conversation."""
    arguments = _opened(options, context)
    characters = len(options.chat)
    return context.run("Checking", _checked, *arguments, characters=characters, template=True)


def _checked(loaded: Loaded, conversation: Conversation) -> list[FindingView] | None:
    try:
        return finding_views(conversation.chat(loaded))
    except Failed:
        raise
    except TokenizerError:  # a later key has broken the conversation, and the view says how
        return None


@dataclass(frozen=True)
class WantedPage:
    number: int = 0


def _page(options: Options, context: Context, wanted: WantedPage) -> TracePage:
    """The stages and the steps of the part of the prompt that was clicked."""
    arguments = (*_opened(options, context), wanted.number)
    characters = len(options.chat)
    return context.run("Tracing", _traced_page, *arguments, characters=characters, template=True)


def _traced_page(loaded: Loaded, conversation: Conversation, number: int) -> TracePage:
    chat = conversation.chat(loaded, turn_by_turn=False)
    return TraceView(chat.pipeline, chat.trace, loaded.settings.roles).page(number)


@dataclass(frozen=True)
class Export:
    format: str = option("html", choices=("html", "json", "text"))


def _export(options: Options, context: Context, export: Export) -> Download:
    arguments = (*_opened(options, context), options, export.format)
    return context.run("Writing the file", _write_export, *arguments)


def _write_export(
    loaded: Loaded, conversation: Conversation, options: Options, kind: str
) -> Download:
    chat = conversation.chat(loaded)
    if kind == "json":
        return download("chat.json", "application/json", chat_json(loaded.name, chat))
    if kind == "text":
        return download("prompt.txt", "text/plain", chat.text.encode())
    state = TraceState(
        page=options.page,
        word=options.word,
        step=options.step,
        show=options.show,
        predict=options.predict,
        by_merges=options.by_merges,
    )
    return download("chat.html", "text/html", chat_html(loaded.name, chat, state))


ACTIONS = {"export": _export, "findings": _findings, "page": _page, "row": open_row}
