"""A conversation as a model gets it: the template's text, its tokens, and who wrote each one."""

from viz.analysis.chat.build import Chat, build_chat, chat_for_request
from viz.analysis.chat.result import Account
from viz.analysis.chat.sandbox.protocol import Part, TemplateError

__all__ = [
    "Account",
    "Chat",
    "Part",
    "TemplateError",
    "build_chat",
    "chat_for_request",
]
