"""A conversation or a training file as lines for a terminal."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from viz.analysis.chat import Chat
from viz.analysis.chat.files.check import CheckedFile
from viz.analysis.chat.files.summary import Bin, Summary
from viz.analysis.finding import Finding
from viz.analysis.wording import counted, listed
from viz.render.terminal import printable, token_text
from viz.render.tokens import TokenViews

_BAR = "│"
_MOST_TOKENS = 400  # so that the count stays on the screen
_MOST_MESSAGES = 12
_LONGEST_BAR = 40


def chat_lines(chat: Chat) -> Iterator[str]:
    """For a pipe: tokens as the file spells them. Programs read these lines."""
    if chat.estimate:
        yield f"Estimate {chat.estimate.total:,} tokens by OpenAI's rule"
    labels = _labels(chat)
    for label, run in groupby(zip(labels, chat.trace.tokens, strict=True), itemgetter(0)):
        yield f"{label}  " + " ".join(repr(token) for _, token in run)
    account = chat.account
    yield ""
    yield f"Text     {chat.text!r}"
    yield f"Ids      {' '.join(map(str, chat.ids))}"
    if chat.request.wants_mask:
        yield f"Mask     {' '.join(map(str, chat.mask.values))}"
    yield f"Account  {account.own:,} yours + {account.template:,} template = {account.total:,}"
    yield from _share_lines(chat)
    yield from _finding_lines(chat.findings)


def readable_chat_lines(chat: Chat, whole: bool = False) -> Iterator[str]:
    """For a person: the count, then each token as the text that it stands for."""
    account = chat.account
    count = (
        f"{counted(account.total, 'token')}: {account.own:,} yours + {account.template:,} template"
    )
    if chat.estimate:
        yield f"{counted(chat.estimate.total, 'token')}, by OpenAI's estimate"
        yield chat.estimate.explanation
        yield ""
        count = f"With a stand-in template, which no model gets, {count}"
    yield count
    if chat.request.wants_mask:
        yield f"{chat.mask.description} A * marks them."
    yield ""
    if whole or account.total <= _MOST_TOKENS:
        yield from _readable_tokens(chat)
        yield f"Ids: {' '.join(map(str, chat.ids))}"
    else:
        shares = list(_share_lines(chat))
        yield from shares[:_MOST_MESSAGES]
        yield from ["  …"] * (len(shares) > _MOST_MESSAGES)
        yield "--steps prints every token."
    yield from _finding_lines(chat.findings)


def _labels(chat: Chat) -> list[str]:
    """For each token its author, all of one width."""
    labels = [
        part.author
        if part.message is None
        else printable(f"{part.message + 1} {chat.messages[part.message]['role'][:12]}")
        for part in chat.token_parts
    ]
    width = max(map(len, labels), default=0)
    return [label.ljust(width) for label in labels]


def _readable_tokens(chat: Chat) -> Iterator[str]:
    labels, views = _labels(chat), TokenViews(chat.pipeline)
    if chat.request.wants_mask:
        marks = ("* " if trained else "  " for trained in chat.mask.values)
        labels = [mark + label for mark, label in zip(marks, labels, strict=True)]
    texts, index = [], 0
    for run in chat.trace.runs:
        for view in views.of_run(chat.trace, run):
            texts.append((labels[index], token_text(view)))
            index += len(view.get("tokens", [view]))
    for label, group in groupby(texts, itemgetter(0)):
        yield f"{label}  {_BAR}{_BAR.join(text for _, text in group)}{_BAR}"
    if len(texts) < len(labels):
        yield "A number such as ⟨3⟩ says over how many tokens that text is split."


def _share_lines(chat: Chat) -> Iterator[str]:
    account = chat.account
    for index, (message, count) in enumerate(zip(chat.messages, account.messages, strict=True), 1):
        yield printable(f"  message {index} ({message['role']}): {counted(count, 'token')}")
    for what, count in (("tools", account.tools), ("variables", account.variables)):
        if count:
            yield f"  {what}: {counted(count, 'token')}"


def _finding_lines(findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        yield ""
        yield printable(f"{finding.severity}: {finding.title}. {finding.message}")
        yield printable(f"  in: {finding.place}")
        yield printable(f"  fix: {finding.fix}")


def file_lines(checked: CheckedFile, summary: Summary) -> Iterator[str]:
    yield summary.headline
    if summary.cut:
        yield summary.cut
    if summary.bins:
        yield ""
        yield from _histogram_lines(summary.bins)
    for finding, rows in summary.groups:
        places = listed([checked.place_of(index) for index in rows])
        yield ""
        yield f"{finding.severity}: {finding.title} ({finding.rule}), {counted(len(rows), 'row')}"
        yield f"  in: {places}"
        yield printable(f"  {checked.place_of(rows[0])}: {finding.message}")
        yield printable(f"  fix: {finding.fix}")
    if not summary.groups:
        yield "\nNo findings."


def _histogram_lines(bins: list[Bin]) -> Iterator[str]:
    """Empty bars are left out, since one very long row can make many."""
    tallest = max(len(each.rows) for each in bins)
    yield f"{'Tokens':>17}  {'Rows':>9}"
    for least, most, rows in bins:
        if rows:
            bar = "#" * max(round(_LONGEST_BAR * len(rows) / tallest), 1)
            yield f"{f'{least:,} to {most:,}':>17}  {len(rows):>9,}  {bar}"
