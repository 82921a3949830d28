"""From a request to its answer: a page's view with its link, or the result of an action."""

from dataclasses import dataclass, field
from importlib import import_module
from inspect import signature
from types import ModuleType
from typing import TypedDict

from viz.core.errors import TokenizerError
from viz.framework.context import Context
from viz.framework.downloads import Download
from viz.framework.host import Host
from viz.framework.options import link_of, read_options, values_of
from viz.framework.parts import to_json, write_parts
from viz.framework.request import BadRequest, Request, read_request
from viz.framework.runner import Job, Pending
from viz.framework.uploads import Missing, Uploads
from viz.pages import PAGES
from viz.pages.picker import describe
from viz.workers import Failed

_LONGEST_LINKED_VALUE = 8_000  # `web/shell/address.js` has the limit for a whole link


class Problem(TypedDict):
    message: str
    retry: bool


class Wait(TypedDict):
    label: str
    share: float | None
    cancelled: bool
    stopped: list[str]  # the marks of the cancelled jobs, for the browser to send back


@dataclass
class Answer:
    """`fields` go to the browser as they are, and `parts` only if it does not hold them."""

    fields: dict[str, object] = field(default_factory=dict)
    parts: dict[str, object] = field(default_factory=dict)
    download: Download | None = None
    waiting: list[Job] = field(default_factory=list)  # ask again when one of these finishes

    def to_json(self, request: Request) -> str:
        parts = write_parts(self.parts, request.held)
        return f'{{"fields":{to_json(self.fields)},"parts":{parts}}}'


def receive(host: Host, body: bytes) -> tuple[Request, Answer]:
    """Store the files that came with a request, and answer it."""
    request, files = read_request(body)
    uploads = Uploads(host.cache, host.disk, request.visitor)
    try:
        while files:
            uploads.receive(*files.popitem())
    except Failed as error:
        return request, Answer({"wait": None, "problems": [_problem(error)]})
    return request, answer(host, request)


def answer(host: Host, request: Request) -> Answer:
    if request.page not in (*PAGES, "picker"):
        raise BadRequest
    page = import_module(f"viz.pages.{request.page}")
    context = Context(host, request)
    options = context.shown = read_options(page.Options, request.state)
    result = Answer()
    try:
        if request.action:
            _act(page, request, options, context, result)
        else:
            view = page.view(options, context)
            result.parts = {f"view.{name}": part for name, part in view.items()}
            result.fields["drawn"] = True
    except Missing as missing:
        context.hold()
        return Answer({"need": missing.keys})
    except Pending:
        pass
    except TokenizerError as error:
        context.problems.append(error)
    context.hold()
    host.runner.leave(request.waiter, context.waiting, request.cancel)
    result.waiting = context.waiting
    result.fields["wait"] = _wait(context)
    result.fields["problems"] = [_problem(error) for error in context.problems]
    if not request.action:
        _describe_view(request, context, result)
    return result


def _problem(error: TokenizerError) -> Problem:
    return Problem(message=str(error), retry=isinstance(error, Failed))


def _act(
    page: ModuleType, request: Request, options: object, context: Context, result: Answer
) -> None:
    """An action's third parameter, if it has one, is a dataclass that is read as options are."""
    action = getattr(page, "ACTIONS", {}).get(request.action)
    if action is None:
        raise BadRequest
    extra = list(signature(action, eval_str=True).parameters.values())[2:]
    arguments = [read_options(each.annotation, request.arguments) for each in extra]
    value = action(options, context, *arguments)
    if isinstance(value, Download):
        result.download = value
    else:
        result.fields["result"] = value


def _wait(context: Context) -> Wait | None:
    if context.cancelled and not context.waiting:
        first = next(iter(context.cancelled.values()))
        return Wait(label=first, share=None, cancelled=True, stopped=list(context.cancelled))
    if not context.waiting:
        return None
    job = context.waiting[0]
    label = job.label if job.started else f"{job.label}: waiting for other work on this server"
    return Wait(label=label, share=job.share, cancelled=False, stopped=[])


def _describe_view(request: Request, context: Context, result: Answer) -> None:
    shown = context.shown
    link, blocked = link_of(shown), context.blocked
    if any(name in request.own for name in context.used):
        blocked = "A link cannot hold a tokenizer that you added yourself."
    elif any(len(value) > _LONGEST_LINKED_VALUE for _, value in link):
        blocked = blocked or "The text is too long for a link."
    result.fields["link"] = [] if blocked else link
    result.fields["blocked"] = blocked
    # A text that is shown as it was sent need not travel back.
    result.fields["options"] = {
        name: value
        for name, value in values_of(shown).items()
        if request.state.get(name) != [value]
    }
    result.parts["tokenizers"] = [describe(key, loaded) for key, loaded in context.used.items()]
