"""A conversation as a page that works offline, as JSON, or as lines for a terminal."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import groupby

from viz.analysis.chat import Chat
from viz.analysis.wording import counted
from viz.render.assets import offline_page
from viz.render.chat import account_view, chat_view, template_view
from viz.render.exports import stored_trace
from viz.render.paging import paginate
from viz.render.terminal import printable

CHAT_FORMAT_VERSION = 1


def chat_html(
    name: str, chat: Chat, state: Mapping[str, object] | None = None, pages: int | None = None
) -> str:
    """One file with the tokens, findings, template and player. It has up to `pages`."""
    data = {
        **stored_trace(name, chat.pipeline, chat.trace, state, pages, chat.settings.roles),
        "chat": chat_view(chat, paginate(chat.trace)),
        "template": template_view(chat.template),
    }
    return offline_page("pages/chat/standalone.js", name, data)


def chat_json(name: str, chat: Chat) -> str:
    """The format is in docs/chat.md. A change of meaning needs a new version."""
    document = {
        "format": "tokentrace-chat",
        "version": CHAT_FORMAT_VERSION,
        "tokenizer": name,
        "stand_in": chat.stand_in,
        "text": chat.text,
        "ids": chat.ids,
        "tokens": chat.trace.tokens,
        "parts": [part._asdict() for part in chat.parts],
        "account": account_view(chat),
        "findings": [asdict(finding) for finding in chat.findings],
    }
    return json.dumps(document)


def chat_lines(chat: Chat) -> Iterator[str]:
    """The tokens by author, the account, and then the findings."""
    labels = [
        part.author
        if part.message is None
        else printable(f"{part.message + 1} {chat.messages[part.message]['role'][:12]}")
        for part in chat.token_parts
    ]
    width = max(map(len, labels), default=0)
    for label, run in groupby(zip(labels, chat.trace.tokens, strict=True), lambda pair: pair[0]):
        yield f"{label:{width}}  " + " ".join(repr(token) for _, token in run)
    account = chat.account
    yield ""
    yield f"Text     {chat.text!r}"
    yield f"Ids      {' '.join(map(str, chat.ids))}"
    yield f"Account  {account.own:,} yours + {account.template:,} template = {account.total:,}"
    for index, (message, count) in enumerate(zip(chat.messages, account.messages, strict=True), 1):
        yield printable(f"  message {index} ({message['role']}): {counted(count, 'token')}")
    for what, count in (("tools", account.tools), ("variables", account.variables)):
        if count:
            yield f"  {what}: {counted(count, 'token')}"
    for finding in chat.findings:
        yield ""
        yield printable(f"{finding.severity}: {finding.title}. {finding.message}")
        yield printable(f"  in: {finding.place}")
        yield printable(f"  fix: {finding.fix}")
