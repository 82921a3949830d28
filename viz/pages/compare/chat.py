"""Compare on a conversation: the tokens that each model gets, and how many its template wrote."""

import json
from contextlib import suppress
from typing import TypedDict

from viz.analysis.chat import chat_for_request
from viz.analysis.chat.request import SAMPLE_REQUEST, Request, read_request
from viz.core.errors import TokenizerError
from viz.framework import Context, Pending, check_length
from viz.loading import Loaded
from viz.pages.compare.options import Options, Tokenizers, only

_MOST_AT_ONCE = 12_000  # characters times tokenizers; more goes to a worker


class ChatRow(TypedDict):
    name: str
    total: int
    own: int
    template: int
    lost: int
    standIn: bool  # the tokenizer has no template, so this is no model's count
    error: str | None


class ChatPage(TypedDict):
    request: str  # as JSON, for the Chat page
    error: str | None
    rows: list[ChatRow] | None  # None while a long conversation is worked on


def _as_request(text: str) -> str:
    """Plain text is one message from the user."""
    if not text.strip() or text.lstrip("\ufeff \t\r\n").startswith(("[", "{")):
        return text
    return json.dumps([{"role": "user", "content": text}], ensure_ascii=False)


def _row(loaded: Loaded, request: Request) -> ChatRow:
    row = ChatRow(name=loaded.name, total=0, own=0, template=0, lost=0, standIn=False, error=None)
    try:
        chat = chat_for_request(loaded, request)
    except TokenizerError as error:
        row["error"] = str(error)
        return row
    account = chat.account
    row["total"], row["own"], row["template"] = account.total, account.own, account.template
    row["lost"], row["standIn"] = chat.trace.lost_characters, chat.stand_in
    return row


def _rows(tokenizers: tuple[Loaded, ...], text: str) -> list[ChatRow]:
    request = read_request(text)
    return [_row(loaded, request) for loaded in tokenizers]


def view(options: Options, tokenizers: Tokenizers, context: Context) -> ChatPage:
    typed = SAMPLE_REQUEST if options.chat is None else options.chat
    context.show(only(options, chat=typed))
    page = ChatPage(request=_as_request(typed), error=None, rows=None)
    arguments = (tuple(tokenizers.values()), page["request"])
    try:
        check_length(typed)
        if len(typed) * len(tokenizers) <= _MOST_AT_ONCE:
            page["rows"] = _rows(*arguments)
        else:
            with suppress(Pending):
                page["rows"] = context.job("Comparing", _rows, *arguments)
    except TokenizerError as error:
        page["error"] = str(error)
    return page
