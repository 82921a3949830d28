"""A conversation as view data, for `pages/chat/chat-view.js` to draw beside its trace."""

from itertools import groupby
from typing import TypedDict

from viz.analysis.chat import Chat
from viz.analysis.chat.sandbox.protocol import Author
from viz.analysis.chat.templates import ChatTemplate
from viz.analysis.finding import Finding, Severity
from viz.core.aligned import Span
from viz.render.tokens import clip

_MOST_PLACES = 200  # that one finding lights


class RunColumns(TypedDict):
    """A run is tokens in a row that are counted with one author, and one line of the template.

    A long conversation has hundreds, and as columns they are a third of the size.
    """

    starts: list[int]
    ends: list[int]
    authors: list[Author]
    messages: list[int | None]
    lines: list[int | None]


class MessageCount(TypedDict):
    role: str
    tokens: int


class AccountView(TypedDict):
    messages: list[MessageCount]
    tools: int
    variables: int
    template: int
    own: int


class FindingView(TypedDict):
    rule: str
    severity: Severity
    title: str
    message: str
    fix: str
    spans: list[Span]
    messages: list[int]
    line: int | None


class MaskView(TypedDict):
    description: str
    trained: list[Span]  # ranges of tokens


class EstimateView(TypedDict):
    total: int
    explanation: str


class ChatView(TypedDict):
    runs: RunColumns
    account: AccountView
    findings: list[FindingView] | None  # None if they are to be asked for separately
    mask: MaskView
    estimate: EstimateView | None  # OpenAI's, for its hosted models
    ownTemplateAt: str | None  # a Hub id


class TemplateView(TypedDict):
    source: str
    name: str | None
    standIn: bool


def chat_view(chat: Chat, *, with_findings: bool = True) -> ChatView:
    mask, estimate = chat.mask, chat.estimate
    return ChatView(
        runs=_runs(chat),
        account=account_view(chat),
        findings=finding_views(chat) if with_findings else None,
        mask=MaskView(
            description=mask.description, trained=[(each.start, each.stop) for each in mask.ranges]
        ),
        estimate=EstimateView(total=estimate.total, explanation=estimate.explanation)
        if estimate
        else None,
        ownTemplateAt=chat.own_template_at,
    )


def finding_views(chat: Chat) -> list[FindingView]:
    return [_finding(finding) for finding in chat.findings]


def template_view(template: ChatTemplate) -> TemplateView:
    return TemplateView(source=template.source, name=template.name, standIn=template.stand_in)


def account_view(chat: Chat) -> AccountView:
    account = chat.account
    return AccountView(
        messages=[
            MessageCount(role=clip(message["role"], 20), tokens=tokens)
            for message, tokens in zip(chat.messages, account.messages, strict=True)
        ],
        tools=account.tools,
        variables=account.variables,
        template=account.template,
        own=account.own,
    )


def _runs(chat: Chat) -> RunColumns:
    runs = RunColumns(starts=[], ends=[], authors=[], messages=[], lines=[])
    spans, end = chat.spans, 0
    for part, tokens in groupby(chat.token_parts):
        first, end = end, end + len(list(tokens))
        runs["starts"].append(spans[first][0])
        runs["ends"].append(spans[end - 1][1])
        runs["authors"].append(part.author)
        runs["messages"].append(part.message)
        runs["lines"].append(part.line)
    return runs


def _finding(finding: Finding) -> FindingView:
    return FindingView(
        rule=finding.rule,
        severity=finding.severity,
        title=finding.title,
        message=finding.message,
        fix=finding.fix,
        spans=list(finding.spans[:_MOST_PLACES]),
        messages=list(finding.messages),
        line=finding.line,
    )
