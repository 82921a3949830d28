"""Compare on a conversation: the tokens that each model gets, and how many its template wrote."""

import json
from typing import Literal, TypedDict

from viz.analysis.chat import chat_for_request
from viz.analysis.chat.request import SAMPLE_REQUEST, Request, read_request
from viz.core.errors import TokenizerError
from viz.framework import Context, check_length
from viz.loading import Loaded
from viz.pages.compare.compared import Compared, Shared, drawn_anyway
from viz.pages.compare.options import Options, only
from viz.workers import Failed


class ChatCounts(TypedDict):
    total: int
    own: int
    template: int
    lost: int
    estimate: str | None  # if these are OpenAI's estimate: its rule, and what that leaves out
    standIn: bool  # the tokenizer has no template, so this is no model's count
    ownTemplateAt: str | None  # the Hub id of the model that has its real template
    dropsTools: bool


class ChatRow(TypedDict):
    name: str
    counts: ChatCounts | None
    error: str | None


class ChatPage(Shared):
    kind: Literal["chat"]
    request: str  # as JSON, for the Chat page
    hasTemplate: bool  # the visitor brought one from Chat
    templateFor: str | None  # the tokenizer that it is used for
    rows: list[ChatRow] | None  # None while the templates run


def _as_request(text: str) -> str:
    """Plain text is one message from the user."""
    if not text.strip() or text.lstrip("\ufeff \t\r\n").startswith(("[", "{")):
        return text
    return json.dumps([{"role": "user", "content": text}], ensure_ascii=False)


def _counts(loaded: Loaded, request: Request, template: str | None) -> ChatCounts:
    chat = chat_for_request(loaded, request, template)
    estimate = chat.estimate
    counted = estimate or chat.account
    return ChatCounts(
        total=counted.total,
        own=counted.own,
        template=counted.total - counted.own,
        lost=chat.trace.lost_characters,
        estimate=estimate.explanation if estimate else None,
        standIn=chat.stand_in and not estimate,
        ownTemplateAt=chat.own_template_at,
        dropsTools=chat.drops_tools and not estimate,
    )


def _rows(tokenizers: tuple[tuple[str, Loaded, str | None], ...], text: str) -> list[ChatRow]:
    """Each tokenizer comes with its name, and the template to use in place of its own."""
    request, rows = read_request(text), []
    for name, loaded, template in tokenizers:
        try:
            rows.append(ChatRow(name=name, counts=_counts(loaded, request, template), error=None))
        except Failed:
            raise
        except TokenizerError as error:
            rows.append(ChatRow(name=name, counts=None, error=str(error)))
    return rows


def view(options: Options, compared: Compared, context: Context) -> ChatPage:
    typed = SAMPLE_REQUEST if options.chat is None else options.chat
    template = options.named if options.template is None else options.template
    user = None if template is None else _template_user(options, compared)
    context.show(
        only(
            options,
            chat=typed,
            template=options.template,
            named=options.named,
            template_for=None if template is None else compared.key_of(user) or "",
        )
    )
    page = ChatPage(
        kind="chat",
        request=_as_request(typed),
        hasTemplate=template is not None,
        templateFor=user,
        rows=None,
        **compared.shared(),
    )
    tokenizers = tuple(
        (name, loaded, template if name == user else None)
        for name, loaded in compared.loaded.items()
    )
    with drawn_anyway(page, context):
        check_length(typed)
        page["rows"] = context.run(
            "Running the templates",
            _rows,
            tokenizers,
            page["request"],
            characters=len(typed) * len(tokenizers),
            template=True,
        )
    return page


def _template_user(options: Options, compared: Compared) -> str | None:
    """Unless the visitor has said otherwise, the tokenizer that they had on Chat."""
    if options.template_for is not None:
        return compared.name_of(options.template_for)
    if options.tokenizer is not None:
        return compared.name_of(options.tokenizer)
    return next(iter(compared.loaded))
