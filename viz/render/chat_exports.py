"""A conversation as a page that works offline, and it or a training file as JSON."""

import json
from dataclasses import asdict

from viz.analysis.chat import Chat
from viz.analysis.chat.files.check import CheckedFile
from viz.analysis.chat.files.summary import Summary, records
from viz.render.assets import offline_page
from viz.render.chat import ChatView, TemplateView, account_view, chat_view, template_view
from viz.render.exports import StoredTrace, TraceState, stored_trace

CHAT_FORMAT_VERSION = 1
FILE_FORMAT_VERSION = 1


class StoredChat(StoredTrace):
    """For `pages/chat/standalone.js`."""

    chat: ChatView
    template: TemplateView
    mask: bool  # whether it opens with the mask on show


def stored_chat(
    name: str, chat: Chat, state: TraceState | None = None, pages: int | None = None
) -> StoredChat:
    """It has every token, and the steps of up to `pages`."""
    roles = chat.settings.roles
    return {
        **stored_trace(name, chat.pipeline, chat.trace, state, pages, roles, folded=True),
        "chat": chat_view(chat),
        "template": template_view(chat.template),
        "mask": chat.request.wants_mask,
    }


def chat_html(
    name: str, chat: Chat, state: TraceState | None = None, pages: int | None = None
) -> str:
    """One file with the tokens, findings, template and player."""
    return offline_page("pages/chat/standalone.js", name, stored_chat(name, chat, state, pages))


def chat_json(name: str, chat: Chat) -> str:
    """See docs/reference/saved-data.md. A change of meaning needs a new version."""
    document = {
        "format": "tokentrace-chat",
        "version": CHAT_FORMAT_VERSION,
        "tokenizer": name,
        "stand_in": chat.stand_in,
        "estimate": chat.estimate.total if chat.estimate else None,
        "text": chat.text,
        "ids": chat.ids,
        "tokens": chat.trace.tokens,
        "mask": chat.mask.values,
        "mask_source": chat.mask.source,
        "parts": [part._asdict() for part in chat.parts],
        "account": account_view(chat),
        "findings": [asdict(finding) for finding in chat.findings],
    }
    return json.dumps(document)


def file_json(name: str, checked: CheckedFile, summary: Summary) -> str:
    document = {
        "format": "tokentrace-chats",
        "version": FILE_FORMAT_VERSION,
        "tokenizer": name,
        "stand_in": checked.stand_in,
        "max_length": summary.max_length,
        "findings": [
            {"rule": each.rule, "severity": each.severity, "title": each.title, "rows": len(rows)}
            for each, rows in summary.groups
        ],
        "rows": list(records(checked, summary.max_length)),
    }
    return json.dumps(document)
