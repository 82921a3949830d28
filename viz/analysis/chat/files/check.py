"""Each row's length, mask and findings. Rows are rendered as a trainer does: never converted."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from viz.analysis.chat import build
from viz.analysis.chat.files.rows import Row, Rows
from viz.analysis.chat.findings.request import of_messages
from viz.analysis.chat.request import Request, request_from
from viz.analysis.chat.sandbox.protocol import Input, Rendering, TemplateError
from viz.analysis.chat.templates import ChatTemplate
from viz.analysis.finding import Finding
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.progress import Progress, no_progress
from viz.workers import CAN_START_WORKERS

# One call to the sandbox takes this many rows, or fewer if they are long.
_BATCH_ROWS = 50
_BATCH_CHARACTERS = 500_000


class Kind(NamedTuple):
    """What findings in different rows have in common."""

    rule: str
    severity: str
    title: str


class CheckedRow(NamedTuple):
    """Only numbers are kept of a row, and any maximum length can be tried on them afterwards."""

    line: int | None
    tokens: int = 0
    trained: tuple[range, ...] = ()
    stop: int | None = None  # the index of the last stop token that is trained on
    kinds: tuple[Kind, ...] = ()
    problem: str | None = None  # why the row has no tokens


@dataclass(eq=False)
class CheckedFile:
    rows: list[CheckedRow] = field(default_factory=list)
    examples: dict[Kind, Finding] = field(default_factory=dict)  # the first of each kind
    stand_in: bool = False

    def place_of(self, index: int) -> str:
        """A row is named by its line, where it has one to itself."""
        line = self.rows[index].line
        on_one_line = line == self.rows[0].line == self.rows[-1].line and len(self.rows) > 1
        return f"row {index + 1:,}" if line is None or on_one_line else f"line {line:,}"


class _Ready(NamedTuple):
    request: Request
    template: ChatTemplate
    given: Input


_Batch = list[tuple[Row, _Ready | TokenizerError]]
_Answers = dict[ChatTemplate, Iterator[Rendering | TemplateError]]  # in the order of the rows


def check_rows(
    loaded: Loaded,
    rows: Rows,
    template: str | None = None,
    marker: str | None = None,
    progress: Progress = no_progress,
) -> CheckedFile:
    checker = _Checker(loaded, template, marker)
    items = iter(rows.items)
    batches = iter(lambda: checker.next_batch(items), [])
    for batch, answers in _rendered(batches):
        checker.check(batch, answers)
        progress(rows.share_read())
    return checker.result


def _rendered(batches: Iterator[_Batch]) -> Iterator[tuple[_Batch, _Answers]]:
    """The sandbox renders each batch while the one before it is checked."""
    if not CAN_START_WORKERS:
        yield from map(_render, batches)
        return
    with ThreadPoolExecutor(1) as pool:
        rendering = None
        for batch in batches:
            before, rendering = rendering, pool.submit(_render, batch)
            if before:
                yield before.result()
        if rendering:
            yield rendering.result()


def _render(batch: _Batch) -> tuple[_Batch, _Answers]:
    inputs: dict[ChatTemplate, list[Input]] = {}
    for _, ready in batch:
        if isinstance(ready, _Ready):
            inputs.setdefault(ready.template, []).append(ready.given)
    return batch, {each: iter(build.render(each, given)) for each, given in inputs.items()}


class _Checker:
    def __init__(self, loaded: Loaded, template: str | None, marker: str | None) -> None:
        self._tokenizer = build.chat_tokenizer(loaded)
        self._marker = marker
        self._templates = {
            has_tools: build.template_for_request(loaded.settings, has_tools, template)
            for has_tools in (False, True)
        }
        self.result = CheckedFile(stand_in=self._templates[False].stand_in)
        self._kinds: dict[tuple[Kind, ...], tuple[Kind, ...]] = {}  # so that rows share them

    def next_batch(self, rows: Iterator[Row]) -> _Batch:
        batch: _Batch = []
        size = 0
        for row in islice(rows, _BATCH_ROWS):
            try:
                ready = self._prepare(row)
                size += ready.given.size
                batch.append((row, ready))
            except TokenizerError as error:
                batch.append((row, error))
            if size > _BATCH_CHARACTERS:
                break
        return batch

    def _prepare(self, row: Row) -> _Ready:
        request = replace(request_from(row.document()), wants_mask=True, marker=self._marker)
        given = build.input_for(self._tokenizer.settings, request, turn_by_turn=False)
        return _Ready(request, self._templates[request.tools is not None], given)

    def check(self, batch: _Batch, answers: _Answers) -> None:
        for row, ready in batch:
            if isinstance(ready, _Ready):
                checked = self._checked(row, ready, next(answers[ready.template]))
            else:
                checked = self._failed(row, [_unreadable(ready)])
            self.result.rows.append(checked)

    def _checked(self, row: Row, ready: _Ready, rendering: Rendering | TemplateError) -> CheckedRow:
        request, template, given = ready
        if isinstance(rendering, TemplateError):
            return self._failed(row, [_refused(rendering), *of_messages(request, template)])
        try:
            chat = build.encode(self._tokenizer, template, request, given, rendering)
            kinds = self._kinds_of(chat.findings)
        except TokenizerError as error:
            return self._failed(row, [_unreadable(error)])
        mask = chat.mask
        stops = [each.stop for each in mask.replies if each.stop and mask.values[each.stop]]
        stop = max(stops, default=None)
        return CheckedRow(row.line, len(chat.ids), tuple(mask.ranges), stop, kinds)

    def _failed(self, row: Row, findings: list[Finding]) -> CheckedRow:
        return CheckedRow(row.line, kinds=self._kinds_of(findings), problem=findings[0].message)

    def _kinds_of(self, findings: Iterable[Finding]) -> tuple[Kind, ...]:
        found = {Kind(each.rule, each.severity, each.title): each for each in findings}
        kinds = tuple(found)
        if kinds not in self._kinds:
            self.result.examples = found | self.result.examples
        return self._kinds.setdefault(kinds, kinds)


def _unreadable(error: TokenizerError) -> Finding:
    return Finding(
        rule="unreadable",
        severity="error",
        title="The row cannot be read",
        message=_sentence(str(error)),
        place="row",
        fix="Mend it or remove it. The other rows were checked.",
    )


def _refused(error: TemplateError) -> Finding:
    return Finding(
        rule="template_error",
        severity="error",
        title=f"The template {'refuses' if error.cause == 'refusal' else 'fails on'} the row",
        message=_sentence(str(error)),
        place="row",
        fix="Change the row to suit the template, or remove it.",
        line=error.line,
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."
