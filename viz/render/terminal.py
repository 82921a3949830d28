"""Traces and findings as plain lines for a terminal."""

from collections.abc import Iterator

from viz.analysis.checkup import Finding
from viz.analysis.spelling import Spelling
from viz.analysis.wording import STAGE_TITLES, counted
from viz.core.models.sentencepiece_bpe import ScoredMerge
from viz.core.models.steps import Lookup, Merge, Step
from viz.core.models.unigram import Choice
from viz.core.pipeline import Pipeline
from viz.core.trace import Stage, Trace
from viz.render.running_text import is_long
from viz.render.tokens import TokenView, TokenViews

_BAR = "│"
_OPENING_TOKENS = 200  # of a long text, so that its count stays on the screen


def printable(text: str) -> str:
    """Text that cannot move the cursor, change colours or break the line."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def count_line(trace: Trace) -> str:
    characters = sum(len(sequence.text) for sequence in trace.sequences)
    lost = f", {trace.lost_characters:,} lost" if trace.lost_characters else ""
    return f"{counted(len(trace.ids), 'token')}, {counted(characters, 'character')}{lost}"


def token_lines(pipeline: Pipeline, trace: Trace, whole: bool = False) -> Iterator[str]:
    """The tokens as text between bars, on the text's own lines. Unless `whole`, the first few."""
    tokens = TokenViews(pipeline)
    views = [view for run in trace.runs for view in tokens.of_run(trace, run)]
    shown = views if whole else views[:_OPENING_TOKENS]
    line = ""
    for view in shown:
        line += _BAR + token_text(view)
        if "\n" in view["text"]:
            yield line + _BAR
            line = ""
    if line:
        yield line + _BAR
    if rest := sum(len(view.get("tokens", [view])) for view in views[len(shown) :]):
        yield f"… and {counted(rest, 'more token')}"
    if any("tokens" in view for view in shown):
        yield "A number such as ⟨3⟩ says over how many tokens that text is split."


def token_text(view: TokenView) -> str:
    prefix, suffix = view.get("markers", ["", ""])
    parts = f"⟨{len(view['tokens'])}⟩" if "tokens" in view else ""
    return _readable((prefix + view["text"] + suffix).encode(errors="surrogateescape")) + parts


def _readable(data: bytes) -> str:
    """A byte that is only part of a character is written as `\\xc3`."""
    return printable(data.decode(errors="backslashreplace"))


class _Quotes:
    """Writes pieces of text and finished tokens as the trace has them."""

    def text(self, text: str) -> str:
        return repr(text)

    def token(self, token: str) -> str:
        return repr(token)


class _ReadableQuotes(_Quotes):
    """Writes them as the text that they stand for, at a stage that has this spelling."""

    def __init__(self, pipeline: Pipeline, spelling: Spelling) -> None:
        self._model = pipeline.model
        self._added = {token.content for token in pipeline.added_tokens}
        self._spelling = spelling

    def text(self, text: str) -> str:
        if text in self._added:
            return repr(text)
        prefix, data, suffix = self._spelling.parts(text)
        return f"'{printable(prefix)}{_readable(data)}{printable(suffix)}'"

    def token(self, token: str) -> str:
        # Unigram reports the text that it did not know, in place of the unknown token.
        is_listed = token in self._model.vocab or token in self._added
        return self.text(token if is_listed else self._model.unk_token or token)


def readable_trace_lines(pipeline: Pipeline, trace: Trace, whole: bool = False) -> Iterator[str]:
    """For a person: the count, then each token as the text that it stands for."""
    yield count_line(trace)
    yield from token_lines(pipeline, trace, whole)
    if is_long(trace) and not whole:
        yield "--steps prints every token, stage and step."
        return
    yield f"Ids: {' '.join(map(str, trace.ids))}"
    yield ""
    spelling = Spelling()
    components = [component for component, _ in (*trace.text_stages, *trace.token_stages)]
    for stage, component in zip(trace.stages, components, strict=False):  # but for the decoders
        spelling = spelling.after(component)
        yield from _stage_lines(trace, stage, _ReadableQuotes(pipeline, spelling))
    yield ""
    yield from _outcome_lines(trace)


def trace_lines(trace: Trace) -> Iterator[str]:
    """For a pipe: tokens as the file spells them. Programs read these lines."""
    for stage in trace.stages:
        yield from _stage_lines(trace, stage, _Quotes())
    yield ""
    yield f"Tokens   {' '.join(map(repr, trace.tokens))}"
    yield f"Ids      {' '.join(map(str, trace.ids))}"
    yield from _outcome_lines(trace)


def _stage_lines(trace: Trace, stage: Stage, quotes: _Quotes) -> Iterator[str]:
    title = STAGE_TITLES[stage.kind]
    is_named = stage.kind not in ("added_tokens", "truncation", "padding")
    yield f"{title}: {stage.name}" if is_named else title
    has_tokens = any(stage.kind == component.kind for component, _ in trace.token_stages)
    quoted = quotes.token if has_tokens else quotes.text
    yield "  " + " ".join(quoted(piece.text) for piece in stage.pieces)
    if stage.kind == "model":
        for text, word in {word.text: word for word in trace.words}.items():
            yield f"  Steps for {quotes.text(text)}:"
            yield from (f"    {_step(step, quotes)}" for step in word.steps)


def _step(step: Step, quotes: _Quotes) -> str:
    quoted = quotes.text
    if isinstance(step, Merge):
        why = f"score {step.score:g}" if isinstance(step, ScoredMerge) else f"rank {step.rank}"
        return f"{quoted(step.left)} + {quoted(step.right)} -> {quoted(step.token)}  ({why})"
    if isinstance(step, Choice):
        best = step.candidates[0]
        return f"the best path to {step.end} ends in {quoted(best.text)}  (total {best.total:.2f})"
    assert isinstance(step, Lookup)
    outcome = f" -> {' '.join(map(quotes.token, step.tokens))}" if step.tokens else ""
    return f"{quoted(step.text)}: {step.kind.replace('_', ' ')}{outcome}"


def _outcome_lines(trace: Trace) -> Iterator[str]:
    yield f"Decoded  {trace.decoded!r}"
    for loss in trace.losses:
        start, end = loss.span
        lost = trace.sequences[loss.sequence].text[start:end]
        yield f"Lost     {lost!r} at {start}-{end}: {loss.kind}"


def finding_lines(findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        yield printable(f"{finding.severity}: {finding.message}")
        yield printable(f"  in: {finding.place}")
        if finding.example is not None:
            yield f"  example: {finding.example!r}"
        yield printable(f"  fix: {finding.fix}")
        yield ""
    severities = [finding.severity for finding in findings]
    yield ", ".join(counted(severities.count(name), name) for name in ("error", "warning", "note"))
